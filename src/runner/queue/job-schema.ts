import { z } from "zod";
import { matchSpecSchema } from "../../match/spec.js";
import { LIMITS } from "../../util/limits.js";
import { collectSchema } from "../collectors/index.js";
import type { Job } from "../job.js";

const count = z.number().int().min(0);

/** For jobs that come from another machine. */
export const jobSchema: z.ZodType<Job> = z
  .strictObject({
    spec: matchSpecSchema,
    variant: z.string(),
    from: count,
    to: count.max(2 * LIMITS.games),
    firstGame: count.optional(),
    collect: collectSchema.optional(),
    errand: z
      .union([
        z.strictObject({ kind: z.literal("trace"), index: count, stopAfter: count.optional() }),
        z.strictObject({ kind: z.literal("inspect"), suspect: z.literal("play"), seconds: z.number().max(60) }),
      ])
      .optional(),
  })
  .refine(({ from, to }) => from <= to && to - from <= 1 << 16);
