import { z } from "zod";
import { nameTrouble } from "../../../contract/names.js";
import { isObject, mapValues } from "../../../util/json.js";
import { quoted, suggestion } from "../../../util/text.js";
import { MAX_ACTION_POINTS, MAX_LANES } from "./limits.js";

export const BATTLES = ["duel", "counter", "skirmish"] as const;

/** Hit points in thousandths must stay exact in a double. */
const MAX_STAT = 1e12;

const whole = (min: number, max: number): z.ZodNumber => z.number().int().min(min).max(max);
const stat = z.number().min(0).max(MAX_STAT);
const points = z.number().min(0).max(1e9);

/** Lets a check across keys run although another key is wrong, so that all errors show at once. */
export const despiteOtherErrors = { when: ({ value }: { value: unknown }) => typeof value === "object" && !!value };

const skirmishStats = {
  speed: z.number().optional().describe("In a skirmish, the faster strike first; 0 by default."),
  range: whole(1, 1e9).optional().describe("In a skirmish, from how far back in its queue it strikes; 1 by default."),
  defense: stat.optional().describe("In a skirmish, this is taken off each blow that it gets; 0 by default."),
};

export const SKIRMISH_STATS = Object.keys(skirmishStats);

/** Under `counter` the first two may be left out, and are then filled in. */
const basicStats = {
  hp: z.number().min(0.001).max(MAX_STAT).optional().describe("Hit points.") as unknown as z.ZodNumber,
  attack: stat.optional().describe("Damage of one blow.") as unknown as z.ZodNumber,
  against: z.record(z.string(), stat).default({}).describe("Factor on the attack, by enemy type; 1 where missing."),
};

const unitSchema = z.strictObject({ ...basicStats, ...skirmishStats });

function checkNames(units: Record<string, { against?: unknown }>, context: z.RefinementCtx): void {
  const names = Object.keys(units);
  const report = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
  if (names.length < 2 || names.length > 8) report([], `expected 2 to 8 unit types, found ${names.length}`);
  for (const name of names) {
    const trouble = /[@=]/.test(name) ? "a unit's name can't contain @ or =, which moves use" : nameTrouble(name);
    if (trouble) report([name], trouble);
    const against: unknown = units[name]?.against;
    for (const enemy of typeof against === "object" ? Object.keys(against ?? {}) : []) {
      if (names.includes(enemy)) continue;
      report([name, "against", enemy], `unknown unit type ${quoted(enemy)}; ${suggestion(enemy, names)}`);
    }
  }
}

const unitsSchemaOf = (unit: typeof unitSchema): z.ZodPrefault<z.ZodRecord<z.ZodString, typeof unitSchema>> =>
  z
    .record(z.string(), unit)
    .superRefine(checkNames, despiteOtherErrors)
    .prefault({
      fire: { hp: 4, attack: 2, against: { plant: 2, water: 0.5 } },
      water: { hp: 4, attack: 2, against: { fire: 2, plant: 0.5 } },
      plant: { hp: 4, attack: 2, against: { water: 2, fire: 0.5 } },
    })
    .describe("The unit types, by name, or the path of a .csv or .xlsx file with them.");

const plainRules = z.strictObject({
  lanes: whole(2, MAX_LANES).default(3).describe("Number of lanes."),
  rounds: whole(1, 50).default(8).describe("Number of rounds."),
  cells: whole(2, 8).default(5).describe("Cells in a lane, on each side."),
  frontCell: whole(1, 7).default(2).describe("The cell of the front mark."),
  reserveCell: whole(2, 8).default(4).describe("The cell of the reserve mark."),
  actionPoints: whole(0, MAX_ACTION_POINTS).default(2).describe("For jumps and conversions, each turn."),
  jumpCost: whole(1, 6).default(1).describe("Action points for a jump."),
  convertCost: whole(1, 6).default(1).describe("Action points for a conversion."),
  turnOrder: z
    .enum(["simultaneous", "alternating", "fixed"])
    .default("simultaneous")
    .describe("Who moves first in a round, and who sees the other's turn."),
  firstBattleRound: whole(1, 50).default(1).describe("The first round that ends in a battle."),
  casualties: z.enum(["revive", "removed"]).default("revive").describe("What becomes of the fallen."),
  breakthroughPoints: points.default(1).describe("Points for a breakthrough."),
  bonusPoints: points.default(1).describe("Points for breaking through the same lane again."),
  bonusPer: z.enum(["unit", "survivor", "lane"]).default("unit").describe("What collects the bonus points."),
  units: unitsSchemaOf(unitSchema),
  // These have no default, so that the rules of older runs are still the same rules.
  battle: (z.enum(BATTLES) as z.ZodType<(typeof BATTLES)[number] | { type: string }>)
    .optional()
    .describe("How a lane is fought; duel by default. Or the path of a module."),
  pointsToWin: points.min(0.001).optional().describe("The game ends after a round in which a side has so many points."),
});

function checkOrder(rules: LanesRules, context: z.RefinementCtx): void {
  const wrong = new Set(context.issues.map((issue) => issue.path?.[0]));
  const order = (
    low: "frontCell" | "reserveCell" | "firstBattleRound",
    relation: "less than" | "at most",
    high: "reserveCell" | "cells" | "rounds",
  ): void => {
    if (wrong.has(low) || wrong.has(high) || rules[low] < rules[high] + Number(relation === "at most")) return;
    const message = `expected ${relation} ${high} (${rules[high]}), found ${rules[low]}`;
    context.addIssue({ code: "custom", path: [low], message, params: { related: high } });
  };
  if (Array.isArray(rules)) return;
  order("frontCell", "less than", "reserveCell");
  order("reserveCell", "at most", "cells");
  order("firstBattleRound", "at most", "rounds");
}

/** Which stats a unit needs, and may have, depends on the battle. */
function checkStats({ units, battle = "duel" }: LanesRules, context: z.RefinementCtx): void {
  const all = Object.entries(isObject(units) ? units : {}).filter(([, unit]) => isObject(unit));
  const report = (path: string[], message: string): void =>
    context.addIssue({ code: "custom", path: ["units", ...path], message });
  const lacking = (unit: UnitType): string[] =>
    (["hp", "attack"] as const).filter((key) => battle !== "counter" && unit[key] === undefined);
  if (all.length > 0 && all.every(([, unit]) => lacking(unit).length === 2))
    return report([], 'no type has hp or attack; a chart of factors alone needs "battle": "counter"');
  for (const [name, unit] of all) {
    for (const key of lacking(unit)) report([name, key], "missing; expected a number");
    for (const key of battle === "duel" || battle === "counter" ? SKIRMISH_STATS : [])
      if (key in unit) report([name, key], `a ${battle as string} has no use for ${key}; set "battle" to "skirmish"`);
  }
}

function withStats(rules: LanesRules): LanesRules {
  if (rules.battle !== "counter" || !isObject(rules.units)) return rules;
  return { ...rules, units: mapValues(rules.units, (unit) => Object.assign({ hp: 1, attack: 1 }, unit)) };
}

const checked = (schema: typeof plainRules): typeof plainRules =>
  schema.superRefine(checkOrder, despiteOtherErrors).superRefine(checkStats, despiteOtherErrors).overwrite(withStats);

export const rulesSchema = checked(plainRules);

/** The rules under a module's battle, which has options and stats of its own. */
export function rulesSchemaOf(battle: z.ZodType<{ type: string }>, stats: z.ZodRawShape): typeof rulesSchema {
  const unit = z.strictObject({ ...basicStats, ...stats }) as unknown as typeof unitSchema;
  return checked(plainRules.extend({ battle, units: unitsSchemaOf(unit) }) as unknown as typeof plainRules);
}

/** With every default filled in. `sparring list` describes each rule. */
export type LanesRules = z.output<typeof plainRules>;
export type UnitType = z.output<typeof unitSchema>;
