import { z } from "zod";

export const LANE_CHOICES = ["any", "held", "not-held", "threatened", "not-threatened", "untouched"] as const;

export type LaneChoice = (typeof LANE_CHOICES)[number];

export interface Step {
  readonly from: LaneChoice;
  readonly unit?: "least-useful" | "spare" | "any";
  readonly jump?: LaneChoice | "same" | "other";
  readonly convert?: boolean;
  readonly else?: Step;
}

export interface Procedure {
  readonly steps: readonly Step[];
  readonly deploy?: LaneChoice;
}

/** The four procedures of the design. */
export const DESIGN_PROCEDURES: Readonly<Record<string, Procedure>> = {
  "hold-one": {
    steps: [
      { from: "not-held", jump: "held", else: { from: "held", jump: "other" } },
      { unit: "any", from: "held", jump: "held", convert: true },
    ],
  },
  "hold-two": {
    steps: [{ from: "not-held", jump: "held", else: { from: "held", jump: "held", convert: true } }],
    deploy: "held",
  },
  "defend-one": {
    steps: [
      { from: "threatened", jump: "other", else: { from: "not-threatened", jump: "threatened" } },
      { from: "not-threatened", jump: "threatened" },
    ],
  },
  regroup: { steps: [{ from: "any", jump: "other" }] },
};

/** The design's dispatch table, by the numbers of held and threatened lanes. */
function designDispatch(held: number, threatened: number): string {
  if (held === 1 && threatened <= 1) return "hold-one";
  if (held >= 2 && threatened <= held) return "hold-two";
  if (held === 0 && threatened === 1) return "defend-one";
  return "regroup";
}

export type Dispatch = Readonly<Record<string, string>>;

export function dispatched(overrides: Dispatch, held: number, threatened: number): string {
  return overrides[`${held}-${threatened}`] ?? designDispatch(held, threatened);
}

/** Every [held, threatened] that this many lanes allow. */
export function situations(lanes: number): [number, number][] {
  const counts = Array.from({ length: lanes + 1 }, (_, count) => count);
  return counts.flatMap((held) => counts.slice(0, lanes - held + 1).map((other): [number, number] => [held, other]));
}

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

export const procedureSchema: z.ZodType<Procedure> = z.strictObject({
  steps: z.array(stepSchema).describe("Taken in turn, one for each action point."),
  deploy: z.enum(LANE_CHOICES).optional().describe("The lanes for the new unit; any by default."),
});
