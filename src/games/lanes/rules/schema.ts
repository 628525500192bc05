import { z } from "zod";
import { isObject, mapValues } from "../../../util/json.js";
import { MAX_ACTION_POINTS, MAX_CELLS, MAX_DECK, MAX_LANES } from "./limits.js";
import { battleFor, checkTable } from "./table-checks.js";
import { basicStats, unitSchema, amount } from "./unit-schema.js";

export const BATTLES = ["duel", "counter", "skirmish"] as const;

const whole = (min: number, max: number): z.ZodNumber => z.number().int().min(min).max(max);
const points = z.number().min(0).max(1e9);

/** Lets a check across keys run although another key is wrong, so that all errors show at once. */
export const despiteOtherErrors = { when: ({ value }: { value: unknown }) => typeof value === "object" && !!value };

const unitsSchemaOf = (unit: typeof unitSchema): z.ZodPrefault<z.ZodRecord<z.ZodString, typeof unitSchema>> =>
  z
    // A damage formula may use further stats, so `checkTable` says which keys are unknown.
    .record(z.string(), unit.catchall(z.unknown()) as unknown as typeof unitSchema)
    .prefault({
      fire: { hp: 4, attack: 2, against: { plant: 2, water: 0.5 } },
      water: { hp: 4, attack: 2, against: { fire: 2, plant: 0.5 } },
      plant: { hp: 4, attack: 2, against: { water: 2, fire: 0.5 } },
    })
    .describe("The unit types, by name, or the path of a sheet with them.");

const plainRules = z.strictObject({
  lanes: whole(2, MAX_LANES).default(3).describe("Number of lanes."),
  rounds: whole(1, 50).default(8).describe("Number of rounds."),
  cells: whole(2, MAX_CELLS).default(5).describe("Cells in a lane, on each side."),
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
    .describe("How a lane is fought; by default the stats choose it. Or the path of a module."),
  pointsToWin: points.min(0.001).optional().describe("The game ends after a round in which a side has so many points."),
  elements: z
    .record(z.string(), z.record(z.string(), amount))
    .optional()
    .describe('The factor of each element on each other, as {"Flame": {"Leaf": 2}}; or the path of a sheet with them.'),
  damage: z.string().optional().describe('Of one blow in a skirmish; "a.attack * factor - b.defense" by default.'),
  critFactor: z
    .number()
    .min(0)
    .max(1000)
    .optional()
    .describe("Multiplies the damage of a critical blow; 2 by default."),
  income: z
    .union([amount, z.array(amount).min(1).max(50), z.literal("free")])
    .optional()
    .describe('Gold for each turn, or a list by round; by default it rises with the rounds. "free" turns costs off.'),
  savings: z.boolean().optional().describe("Whether gold that is left over is kept."),
  deck: whole(1, MAX_DECK).optional().describe("Each side is dealt so many types; 8 where there are more than 24."),
  armies: z
    .boolean()
    .optional()
    .describe("In each round a side is given one random type, or one time in five none. It can't buy or convert."),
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

/** Where the rules name no battle, the table chooses it. A duel stays unnamed, as in the rules that older runs stored. */
function withBattle(rules: LanesRules): LanesRules {
  const battle = isObject(rules.units) ? battleFor(rules) : "duel";
  if (battle !== "counter") return battle === "duel" ? rules : { ...rules, battle };
  return { ...rules, battle, units: mapValues(rules.units, (unit) => Object.assign({ hp: 1, attack: 1 }, unit)) };
}

const checked = (schema: typeof plainRules, stats: readonly string[]): typeof plainRules =>
  schema
    .superRefine(checkOrder, despiteOtherErrors)
    .superRefine((rules, context) => checkTable(rules, stats, context), despiteOtherErrors)
    .overwrite(withBattle);

export const rulesSchema = checked(plainRules, Object.keys(unitSchema.shape));

/** The rules under a module's battle, which has options and stats of its own. */
export function rulesSchemaOf(battle: z.ZodType<{ type: string }>, stats: z.ZodRawShape): typeof rulesSchema {
  const unit = z.strictObject({ ...basicStats, ...stats }) as unknown as typeof unitSchema;
  return checked(
    plainRules.extend({ battle, units: unitsSchemaOf(unit) }) as unknown as typeof plainRules,
    Object.keys(unit.shape),
  );
}

/** With every default filled in. `sparring list` describes each rule. */
export type LanesRules = z.output<typeof plainRules>;

/** Whether a stat of the unit table plays a part under these rules. */
export const usesStat = ({ battle }: { readonly battle?: unknown }, stat: string): boolean =>
  stat !== "tier" && (battle !== "counter" || stat === "against" || stat === "cost");
