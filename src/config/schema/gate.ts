import { z } from "zod";
import { LIMITS } from "../../util/limits.js";
import { figureSchema } from "./figure.js";

const errorRate = (meaning: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(1e-9).max(0.4).default(0.05).describe(meaning);
const elo = z.number().min(-1000).max(1000);

const matchup = {
  name: z.string().optional().describe("Shown in place of the description."),
  agent: z.string(),
  opponent: z.string(),
};
const errorRates = {
  alpha: errorRate("The chance of passing an agent that is as weak as the lower bound."),
  beta: errorRate("The chance of failing an agent that is as strong as the upper bound."),
};

const sprt = z
  .strictObject({
    type: z.literal("sprt"),
    ...matchup,
    elo0: elo.default(-10).describe("An agent this strong, or weaker, should fail."),
    elo1: elo.default(0).describe("An agent this strong, or stronger, should pass."),
    ...errorRates,
  })
  .refine(({ elo0, elo1 }) => elo0 < elo1, { path: ["elo0"], error: "elo0 must be less than elo1" });

const range = z
  .strictObject({
    type: z.literal("range"),
    ...matchup,
    column: z.string().describe("A rate, score, Elo or mean of summary.csv."),
    min: figureSchema.optional(),
    max: figureSchema.optional(),
    alpha: errorRate("The chance of a wrong verdict, however often the check looks."),
  })
  .refine(({ min, max }) => min !== undefined || max !== undefined, 'a range needs "min", "max" or both')
  .refine(({ min = -Infinity, max = Infinity }) => min < max, { path: ["min"], error: "min must be less than max" });

const baseline = z.strictObject({
  type: z.literal("baseline"),
  ...matchup,
  file: z.string().describe("The stored result, which `gate --update` writes."),
  tolerance: z.number().positive().max(1000).default(10).describe("A loss of this many Elo should fail."),
  ...errorRates,
});

export const balanceThresholds = {
  useless: z
    .number()
    .min(0)
    .max(1)
    .default(0.45)
    .describe("A feature is useless if the score without it is this or more."),
  dominant: z.number().positive().default(150).describe("Elo by which a dominant type is missed more than the rest."),
  strong: z.number().positive().default(60).describe("Elo by which a strong type is missed more than the rest."),
  weak: z.number().positive().default(60).describe("Elo by which a weak type is missed less than the rest."),
};

const ratioAbove = z.number().gt(1).max(100);
const ratioBelow = z.number().min(0).lt(1);
const worth = z.number().positive().max(1);

export const worthLimits = {
  dominantRatio: ratioAbove
    .default(1.5)
    .describe("A dealt type is dominant if its fair cost is this many times its cost."),
  strongRatio: ratioAbove.default(1.2).describe("It is strong from this ratio."),
  weakRatio: ratioBelow.default(0.83).describe("It is weak up to this ratio."),
  uselessRatio: ratioBelow
    .default(0.67)
    .describe("A dealt type is useless if its fair cost is at most this share of its cost."),
  dominantWorth: worth
    .default(0.2)
    .describe("A dealt type is also dominant if it adds this much score to a deck of 8."),
  strongWorth: worth.default(0.085).describe("It is also strong if it adds this much."),
};

const lostWorth = z.number().negative().min(-1);

/** For a game with `units` of its own, whose types have no fair cost. */
export const lowWorthLimits = {
  weakWorth: lostWorth.default(-0.085).describe("Without fair costs, a type is weak up to this worth in a deck of 8."),
  uselessWorth: lostWorth
    .default(-0.2)
    .describe("Without fair costs, a type is useless up to this worth in a deck of 8."),
};

/** A key without its default, so that the configs of earlier releases stay as they were stored. */
const unfilled = (limit: z.ZodDefault<z.ZodNumber>): z.ZodOptional<z.ZodNumber> =>
  limit
    .unwrap()
    .optional()
    .describe(`${limit.description} Default: ${limit.parse(undefined)}.`);

const balance = z.strictObject({
  type: z.literal("balance"),
  name: matchup.name,
  agent: z.string(),
  useless: balanceThresholds.useless,
  dominant: balanceThresholds.dominant,
  dominantRatio: unfilled(worthLimits.dominantRatio),
  uselessRatio: unfilled(worthLimits.uselessRatio),
  dominantWorth: unfilled(worthLimits.dominantWorth),
  uselessWorth: unfilled(lowWorthLimits.uselessWorth),
  alpha: errorRate("The chance of a wrong verdict, however often the check looks."),
});

export const gateSchema = z.strictObject({
  maxGames: z.number().int().min(2).max(LIMITS.games).default(100_000).describe("For each check."),
  falseAlarm: z
    .number()
    .min(1e-6)
    .max(0.4)
    .optional()
    .describe("The most that the chance may be that any check fails although all is well."),
  checks: z.array(z.discriminatedUnion("type", [sprt, range, baseline, balance])).min(1),
});

type GateConfig = z.output<typeof gateSchema>;
export type CheckConfig = GateConfig["checks"][number];
export type CheckOf<Type> = Extract<CheckConfig, { type: Type }>;
