// The one place outside their folders that names the built-in games.
import { generalAgents } from "../agents/index.js";
import type { Game } from "../contract/game.js";
import type { AgentKind } from "../match/agent-kind.js";
import { isCommandKey } from "../match/outside.js";
import { type MatchSpec, typesIn } from "../match/spec.js";
import { member } from "../util/json.js";
import { memoised } from "../util/memo.js";
import { isModule } from "../util/paths.js";
import { lanes, lanesTools } from "./lanes/game.js";
import { mill, millTools } from "./mill/game.js";
import type { GameTools } from "./tools/tools.js";

export type { LanesLoadout } from "./lanes/rules/loadout.js";
export type { LanesRules } from "./lanes/rules/schema.js";
export type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./lanes/view.js";
export type { MillRules } from "./mill/rules.js";
export type { MillMoveDetails, MillView } from "./mill/view.js";

const BUILT_IN: readonly (readonly [Game, GameTools])[] = [
  [lanes, lanesTools],
  [mill, millTools],
];

export const builtInGames: ReadonlyMap<string, Game> = new Map(BUILT_IN.map(([game]) => [game.name, game]));

/** The game that a command is about when it is given no config. */
export const USUAL_GAME: Game = lanes;

/** No plug-in may have a built-in game's name, so the name says enough. */
export function toolsOf({ name }: Pick<Game, "name">): GameTools {
  return BUILT_IN.find(([game]) => game.name === name)?.[1] ?? {};
}

/** The built-in agent types of a game, by name: those for any game, and its own. */
export const agentKindsOf = memoised(
  (game: Game): ReadonlyMap<string, AgentKind> =>
    new Map(Object.entries({ ...generalAgents(game), ...toolsOf(game).agents })),
);

/** The moves that a text stands for: mostly just the one. */
export const movesWritten = (game: Game, text: string): string[] => toolsOf(game).splitMoves?.(text) ?? [text];

/** The path of the module that these rules name, if they do. */
export function ruleModuleIn(game: string, rules: unknown): string | undefined {
  const rule = member(rules, toolsOf({ name: game }).ruleModule?.key ?? "");
  const path = member(rule, "type") ?? rule;
  return typeof path === "string" && isModule(path) ? path : undefined;
}

/** The names of all the modules and commands that a match needs. */
export function modulesOf({ game, rules, agents }: MatchSpec): string[] {
  return [...new Set([game, ruleModuleIn(game, rules) ?? "", ...agents.flatMap(typesIn)])].filter(
    (name) => isModule(name) || isCommandKey(name),
  );
}

/** Resolved rules as their game takes them. Those of a built-in game are so already. */
export const parsedRules = (game: Game, rules: unknown): unknown =>
  builtInGames.has(game.name) ? rules : game.rules.parse(rules);
