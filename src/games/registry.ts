import type { ZodObject } from "zod";
import { generalAgents } from "../agents/index.js";
import type { Game, SteppedGame } from "../contract/game.js";
import type { SheetRule, UnitSheetRule } from "../contract/sheet.js";
import type { AgentKind } from "../match/agent-kind.js";
import { isCommandKey } from "../match/outside.js";
import { type MatchSpec, playersOf, typesIn } from "../match/spec.js";
import { member } from "../util/json.js";
import { memoised } from "../util/memo.js";
import { isModule } from "../util/paths.js";
import { lanesAgents } from "./lanes/agents/kinds.js";
import { isLanes, lanes } from "./lanes/game.js";
import { elementSheet, unitSheet } from "./lanes/sheet/unit-sheet.js";
import { mill } from "./mill/game.js";
import { sheetOfSchema } from "./units/sheet.js";

export { costKeyAmong } from "./units/columns.js";
export type { LanesLoadout } from "./lanes/rules/loadout.js";
export type { LanesRules } from "./lanes/rules/schema.js";
export type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./lanes/view.js";
export type { MillRules } from "./mill/rules.js";
export type { MillMoveDetails, MillView } from "./mill/view.js";

export const builtInGames: ReadonlyMap<string, SteppedGame> = new Map([lanes, mill].map((game) => [game.name, game]));

/** The built-in agent types of a game, by name: those for any game, and its own. */
export const agentKindsOf = memoised(
  (game: Game): ReadonlyMap<string, AgentKind> =>
    new Map(Object.entries({ ...generalAgents(game), ...(isLanes(game) && lanesAgents) })),
);

/** The rules of a game that a spreadsheet may hold, by their key. */
export function sheetsOf(game: Game): { units: UnitSheetRule; elements?: SheetRule } | undefined {
  if (isLanes(game)) return { units: unitSheet, elements: elementSheet };
  return game.units && { units: sheetOfSchema(game.units as ZodObject) };
}

/** The path of the module that these rules of Lanes name as their battle, if they do. */
export function ruleModuleIn(game: string, rules: unknown): string | undefined {
  const rule = game === lanes.name ? member(rules, "battle") : undefined;
  const path = member(rule, "type") ?? rule;
  return typeof path === "string" && isModule(path) ? path : undefined;
}

/** The names of all the modules and commands that a match needs. */
export function modulesOf(spec: MatchSpec): string[] {
  const { game, rules } = spec;
  const { agents } = playersOf(spec);
  return [...new Set([game, ruleModuleIn(game, rules) ?? "", ...agents.flatMap(typesIn)])].filter(
    (name) => isModule(name) || isCommandKey(name),
  );
}

/** Resolved rules as their game takes them. Those of a built-in game are so already. */
export const parsedRules = (game: Game, rules: unknown): unknown =>
  builtInGames.has(game.name) ? rules : game.rules.parse(rules);
