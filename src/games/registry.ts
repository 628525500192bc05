import type { Game } from "../core/game.js";
import { lanes } from "./lanes/game.js";

export type { LanesRules } from "./lanes/rules.js";
export type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./lanes/view.js";

/** The one place outside their folders that names the built-in games. */
export const builtInGames: ReadonlyMap<string, Game> = new Map([lanes].map((game) => [game.name, game]));
