import type { Game } from "../core/game.js";
import { lanes } from "./lanes/game.js";
import { mill } from "./mill/game.js";

export type { LanesRules } from "./lanes/rules.js";
export type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./lanes/view.js";
export type { MillRules } from "./mill/rules.js";
export type { MillMoveDetails, MillView } from "./mill/view.js";

/** The one place outside their folders that names the built-in games. */
export const builtInGames: ReadonlyMap<string, Game> = new Map(
  [lanes, mill].map((game): [string, Game] => [game.name, game]),
);
