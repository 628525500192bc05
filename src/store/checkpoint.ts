import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../contract/errors.js";
import { tallySchema } from "../runner/tally/schema.js";
import type { Tally } from "../runner/tally/tally.js";
import { mapValues } from "../util/json.js";
import { formatVersion } from "../util/version.js";
import { replaceFile } from "./files.js";
import type { Extent } from "./growing-file.js";
import { OutputFolder } from "./output-folder.js";
import { digestOf } from "./ownership.js";
import { readVersioned } from "./versioned.js";

const CHECKPOINT = "checkpoint.json";

const sealedSchema = z.object({
  sizes: z.record(z.string(), z.number().int().min(0)),
  digests: z.record(z.string(), z.string()),
  partial: tallySchema,
});

const checkpointSchema = sealedSchema.extend({ job: z.string().nullable(), seal: z.string().nullable() });

/** The tally of a job's games, or of its first ones, under the job's key. Without a key, only its place tells the job. */
export interface Entry {
  readonly job: string | null;
  readonly tally: Tally;
}

/** A point from which a run can go on: how far its files had grown, and what was played of the job under way. */
export interface Checkpoint {
  readonly extents: Readonly<Record<string, Extent>>;
  readonly underWay: Entry;
}

/** Parsing puts the keys in one order. */
const sealOf = (content: unknown): string => digestOf(JSON.stringify(sealedSchema.parse(content)));

export async function writeCheckpoint(output: OutputFolder, underWay: Entry, patience?: number): Promise<void> {
  const extents = await output.sync();
  const content = {
    sizes: mapValues(extents, ({ size }) => size),
    digests: mapValues(extents, ({ digest }) => digest),
    partial: underWay.tally,
  };
  const text = JSON.stringify({ formatVersion, ...content, job: underWay.job, seal: sealOf(content) });
  await replaceFile(join(output.partial, CHECKPOINT), text, patience);
}

export async function readCheckpoint(output: OutputFolder): Promise<Checkpoint | undefined> {
  if (!output.has(CHECKPOINT)) return undefined;
  const file = join(output.partial, CHECKPOINT);
  const stored = await readVersioned(file, "checkpoint", checkpointSchema);
  const { sizes, digests, job, partial, seal } = stored;
  if (seal !== null && seal !== sealOf(stored))
    throw new InputError(`${file} has been changed since sparring wrote it; begin again with --restart`);
  const extents = mapValues(sizes, (size, name) => ({ size, digest: digests[name] }));
  return { extents, underWay: { job, tally: partial } };
}
