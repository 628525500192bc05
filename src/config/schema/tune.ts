import { z } from "zod";
import { LIMITS } from "../../util/limits.js";
import { figureSchema } from "./figure.js";

const range = z
  .strictObject({
    min: z.number(),
    max: z.number(),
    step: z.number().positive().optional().describe("Only min, min + step, and so on."),
    log: z.boolean().optional().describe("Search by ratios, not by differences."),
  })
  .refine(({ min, max }) => min < max, { path: ["min"], error: "min must be less than max" })
  .refine(({ min, log }) => !log || min > 0, { path: ["min"], error: 'with "log", min must be more than 0' })
  .refine(({ min, max, step = 0 }) => min >= max || step <= max - min, {
    path: ["step"],
    error: "step must fit between min and max",
  });

const figureTarget = z.strictObject({
  agent: z.string(),
  opponent: z.string(),
  column: z.string().describe("A rate, score, Elo or mean of summary.csv."),
  value: figureSchema,
  tolerance: figureSchema.pipe(z.number().positive()).optional().describe("How near counts as met."),
});

const balanceTarget = z.strictObject({
  balance: z.literal("units"),
  agent: z.string(),
  tolerance: z.number().positive().optional().describe("In Elo: how near each type must be to the rest."),
  toleranceRatio: z
    .number()
    .gt(1)
    .max(100)
    .optional()
    .describe("Where types are dealt: by what factor a fair cost may differ from the cost. Default: 1.2."),
  toleranceWorth: z
    .number()
    .positive()
    .max(1)
    .optional()
    .describe("Without fair costs: how much score a type may add to a deck of 8, or lose. Default: 0.085."),
});

export const MOST_PARAMETERS = 40;

export const tuneSchema = z
  .strictObject({
    parameters: z
      .record(z.string(), z.union([range, z.array(z.unknown()).min(2)]))
      .refine((parameters) => Object.keys(parameters).length > 0, "there is no parameter to tune")
      .refine(
        (parameters) => Object.keys(parameters).length <= MOST_PARAMETERS,
        `there are more parameters than the limit of ${MOST_PARAMETERS}`,
      )
      .describe("A range or a list of values for each dotted path."),
    agent: z.string().optional().describe("The agent whose mean score is maximised."),
    against: z.array(z.string()).min(1).optional(),
    holdout: z.string().optional().describe("An opponent for the validation only."),
    targets: z
      .array(z.union([figureTarget, balanceTarget]))
      .min(1)
      .optional(),
    budget: z.number().int().min(1).max(LIMITS.games).default(200_000).describe("Games, validation included."),
  })
  .refine(
    ({ agent, against, targets }) => (targets ? !agent && !against : agent !== undefined && against !== undefined),
    'expected either "agent" and "against", or "targets"',
  );

export type TuneConfig = z.output<typeof tuneSchema>;
export type ParameterConfig = TuneConfig["parameters"][string];
export type TargetConfig = NonNullable<TuneConfig["targets"]>[number];
export type BalanceTargetConfig = z.output<typeof balanceTarget>;
