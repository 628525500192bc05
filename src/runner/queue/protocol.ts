import { z } from "zod";
import { matchSpecSchema } from "../../match/spec.js";
import { mapValues } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { collectSchema } from "../collectors/index.js";
import type { JobResult, Job } from "../job.js";
import { tallySchema } from "../tally/schema.js";
import { transcriptSchema } from "../transcript.js";

export const QUEUE = "batches";
export const PREFIX = "sparring";

/** The keys of a coordinator go away by themselves this long after it was last heard of. */
export const LINGER_SECONDS = 30;

/** There while the coordinator lives, so that workers can skip the batches of a dead one. */
export const aliveKey = (coordinator: string): string => `${PREFIX}:alive:${coordinator}`;

/** Replies go to a list of the coordinator's own, and not through the queue's events, which all would read. */
export const repliesKey = (coordinator: string): string => `${PREFIX}:replies:${coordinator}`;

/** What every version must be able to read, so that it can at least refuse. */
export const requestSchema = z.object({
  coordinator: z.uuid(),
  batch: z.number().int(),
  packageVersion: z.string(),
  playVersion: z.number(),
  job: z.unknown(),
});

export type Request = z.output<typeof requestSchema>;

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
    examination: z
      .union([
        z.strictObject({ kind: z.literal("trace"), index: count, run: count.optional(), stopAfter: count.optional() }),
        z.strictObject({ kind: z.literal("inspect"), suspect: z.literal("play"), seconds: z.number().max(60) }),
      ])
      .optional(),
  })
  .refine(({ from, to }) => from <= to && to - from <= 1 << 16);

export interface Reply {
  readonly batch: number;
  readonly worker: string;
  readonly result?: JobResult;
  /** Why this worker won't play the batch. */
  readonly refusal?: string;
}

const headSchema = z.object({
  batch: z.number(),
  worker: z.string(),
  refusal: z.string().optional(),
  result: z
    .object({
      tally: tallySchema,
      transcript: transcriptSchema.optional(),
      inspection: z
        .object({
          breaches: z.array(z.string()),
          games: z.number(),
          positions: z.number(),
          differs: z.boolean().optional(),
        })
        .optional(),
      fault: z.object({ index: z.number(), moves: z.number(), message: z.string() }).optional(),
      seconds: z.number(),
      files: z.record(z.string(), z.number()),
    })
    .optional(),
});

/** A line of JSON in which files have only their lengths, and then their bytes. */
export function encodeReply({ result, ...reply }: Reply): Buffer {
  const files = result?.files ?? {};
  const head = { ...reply, result: result && { ...result, files: mapValues(files, ({ length }) => length) } };
  return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...Object.values(files)]);
}

export function decodeReply(bytes: Buffer): Reply {
  let at = bytes.indexOf("\n") + 1;
  const { result, ...reply } = headSchema.parse(JSON.parse(bytes.toString("utf8", 0, at)));
  const take = (length: number): Buffer => bytes.subarray(at, (at += length));
  return { ...reply, result: result && { ...result, files: mapValues(result.files, take) } };
}

/** A worker's name ends in its number of threads, so that a coordinator knows how much to keep under way. */
export const workerName = (host: string, pid: number, threads: number): string =>
  `${host.replace(/[^\w.-]/g, "_")}-${pid}x${threads}`;
export const threadsOf = (name: string): number => Number(/x(\d+)$/.exec(name)?.[1] ?? 4);
