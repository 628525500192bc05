import { z } from "zod";
import { turnsSchema } from "../../../agents/script-kind.js";
import { nameTrouble } from "../../../contract/names.js";
import type { AgentSpec } from "../../../match/spec.js";
import { quoted, suggestion } from "../../../util/text.js";
import { MAX_LANES } from "../rules/limits.js";
import { despiteOtherErrors } from "../rules/schema.js";
import { DESIGN_PROCEDURES, situations, type Step, LANE_CHOICES, type Procedure } from "./procedures.js";
import type { Priorities } from "./value.js";

export const OPENINGS = ["documented", "fixed", "random", "greedy"] as const;

const SITUATIONS = new Set(situations(MAX_LANES).map((counts) => counts.join("-")));

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === "object" ? Object.entries(value ?? {}) : [];

export function prioritiesSchema(defaults: Priorities): z.ZodType<Priorities> {
  const weight = (name: keyof Priorities, meaning: string): z.ZodDefault<z.ZodNumber> =>
    z.number().min(0).default(defaults[name]).describe(meaning);
  return z
    .strictObject({
      bonus: weight("bonus", "Collect own bonus points."),
      block: weight("block", "Deny the opponent's bonus points."),
      counter: weight("counter", "Win lanes by countering."),
      margin: weight("margin", "How much a clear win counts over a narrow one."),
    })
    .prefault({});
}

export const noiseSchema = z
  .number()
  .min(0)
  .optional()
  .describe("Every value that it compares is off by up to this much; 0 by default.");

const stepSchema: z.ZodType<Step> = z
  .strictObject({
    from: z.enum(LANE_CHOICES).describe("The lanes whose units the step considers."),
    unit: z.enum(["least-useful", "spare", "any"]).optional().describe("Which unit moves; least-useful by default."),
    jump: z
      .enum([...LANE_CHOICES, "same", "other"])
      .optional()
      .describe("The lanes to which it may jump."),
    convert: z.boolean().optional().describe("Whether it may convert instead."),
    get else() {
      return stepSchema.optional();
    },
  })
  .refine((step) => step.jump !== undefined || step.convert, 'a step needs "jump" or "convert": true to do anything');

const procedureSchema: z.ZodType<Procedure> = z.strictObject({
  steps: z.array(stepSchema).describe("Taken in turn, one for each action point."),
  deploy: z.enum(LANE_CHOICES).optional().describe("The lanes for the new unit; any by default."),
});

export const documentedOptions = z
  .strictObject({
    weights: prioritiesSchema({ bonus: 3, block: 2, counter: 1, margin: 0.5 }),
    opening: z
      .union([z.enum(OPENINGS), turnsSchema])
      .default("documented")
      .describe("How rounds 1 to 3 are played; or a list with the moves of each first turn."),
    retreatChance: z
      .number()
      .min(0)
      .max(1)
      .default(0.5)
      .describe("The chance that the first unit retreats in round 2."),
    skipBadSteps: z.boolean().default(false).describe("Leave out a step whose best move lowers the value."),
    noise: noiseSchema,
    dispatch: z
      .record(z.string(), z.string())
      .default({})
      .describe('Overrides of the dispatch table by "held-threatened", such as {"1-1": "defend-one"}.'),
    procedures: z
      .record(z.string(), procedureSchema)
      .overwrite((own) => ({ ...DESIGN_PROCEDURES, ...own }))
      .prefault({})
      .describe("Procedures by name, beside the design's four; one of their names replaces it."),
  })
  .superRefine(({ dispatch, procedures }, context) => {
    const report = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
    const names = [...new Set([...Object.keys(DESIGN_PROCEDURES), ...entriesOf(procedures).map(([name]) => name)])];
    for (const name of names) {
      const trouble = nameTrouble(name);
      if (trouble) report(["procedures", name], trouble);
    }
    for (const [key, name] of entriesOf(dispatch)) {
      if (!SITUATIONS.has(key)) {
        report(["dispatch", key], `expected the numbers of held and threatened lanes, such as "1-0"`);
      } else if (typeof name === "string" && !names.includes(name)) {
        report(["dispatch", key], `unknown procedure ${quoted(name)}; ${suggestion(name, names)}`);
      }
    }
  }, despiteOtherErrors);

export type DocumentedOptions = z.output<typeof documentedOptions>;
export type DocumentedSpec = AgentSpec & DocumentedOptions;
