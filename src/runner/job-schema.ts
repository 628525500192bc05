import { z } from "zod";
import { LIMITS } from "../config/limits.js";
import { commonAgentSchema, CSV_DIALECTS } from "../config/schema.js";
import type { Job } from "./job.js";

const count = z.number().int().min(0);

/** For jobs that come from a file or from another machine. Rules and options are checked when they are played. */
export const jobSchema: z.ZodType<Job> = z
  .strictObject({
    setup: z.strictObject({
      game: z.string(),
      rules: z.unknown(),
      names: z.tuple([z.string(), z.string()]),
      agents: z.tuple([commonAgentSchema, commonAgentSchema]),
      seed: z.number().int(),
      swapSeats: z.boolean(),
      randomOpening: count,
      maxMoves: count,
      moveTimeout: z.number().positive(),
      plugins: z.record(z.string(), z.string()),
    }),
    from: count,
    to: count.max(2 * LIMITS.games),
    variant: z.string(),
    firstGame: count.optional(),
    csv: z
      .strictObject({ dialect: z.enum(CSV_DIALECTS), swept: z.array(z.union([z.string(), z.number(), z.null()])) })
      .optional(),
    records: z.boolean().optional(),
    examples: z.boolean().optional(),
    byPair: z.boolean().optional(),
    early: z.union([count, z.literal("half")]).optional(),
    trace: z.strictObject({ index: count, stopAfter: count.optional() }).optional(),
  })
  .refine(({ from, to }) => from <= to && to - from <= 1 << 16);
