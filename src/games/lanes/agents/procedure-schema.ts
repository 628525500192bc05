import { z } from "zod";
import { type Step, LANE_CHOICES, type Procedure } from "./procedures.js";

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
