import { z } from "zod";
import { MOST_PIPS, parseDice } from "../battle/dice.js";
import { LEAST_RATE, MAX_STAT } from "./limits.js";

export const amount = z.number().min(0).max(MAX_STAT);
const chance = z.number().min(0).max(1);
const rate = z
  .number()
  .min(0)
  .max(1e6)
  .refine((each) => each <= 0 || each >= LEAST_RATE, `expected 0, or at least ${LEAST_RATE}`);
const factors = z.record(z.string(), amount);

const dice = z
  .string()
  .refine(parseDice, `expected a number, dice such as "2d6+1" with up to ${MOST_PIPS} pips, or a span such as "3-5"`);

const skirmishStats = {
  speed: z.number().optional().describe("In a skirmish, the faster strike first; 0 by default."),
  range: amount.optional().describe("In a skirmish, from how far back in its queue it strikes; 1 by default."),
  defense: amount.optional().describe("In a skirmish, this is taken off each blow that it gets; 0 by default."),
  rate: rate.optional().describe("In a skirmish, its blows in a unit of time; 1 by default."),
  hit: chance.optional().describe("In a skirmish, the chance that its blow is on target; 1 by default."),
  dodge: chance.optional().describe("In a skirmish, the chance that it evades a blow; 0 by default."),
  crit: chance.optional().describe("In a skirmish, the chance that its blow is critical; 0 by default."),
};

export const SKIRMISH_STATS = Object.keys(skirmishStats);

/** What a unit may have under any battle. Under `counter` the first two may be left out, and are then filled in. */
export const basicStats = {
  hp: z.number().min(0.001).max(MAX_STAT).optional().describe("Hit points.") as unknown as z.ZodNumber,
  attack: z
    .union([amount, dice])
    .optional()
    .describe('Of one blow: a number, dice such as "2d6+1", or a span such as "3-5".') as unknown as z.ZodType<
    number | string
  >,
  against: factors.default({}).describe("Factor on the attack, by enemy type; 1 where missing."),
  element: z
    .union([z.array(z.string()), z.string()])
    .optional()
    .describe("Its elements, which `elements` has a chart of."),
  deals: factors.optional().describe("Factor on its attack, by the enemy's element."),
  takes: factors.optional().describe("Factor on the blows that it gets, by the attacker's element."),
  cost: amount.optional().describe("The gold that it takes to deploy one."),
  tier: z.number().optional().describe("Its rank. It plays no part in a game."),
};

export const unitSchema = z.strictObject({ ...basicStats, ...skirmishStats });

export type UnitType = z.output<typeof unitSchema>;
