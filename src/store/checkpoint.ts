import { createHash } from "node:crypto";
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
import { readVersioned } from "./versioned.js";

const CHECKPOINT = "checkpoint.json";

const contentSchema = z.object({
  sizes: z.record(z.string(), z.number().int().min(0)),
  /** Absent, like the seal, in what the first release wrote. */
  digests: z.record(z.string(), z.string()).optional(),
  partial: tallySchema,
});

/** A point from which a run can go on: how far its files had grown, and the tally of the job under way. */
export interface Checkpoint {
  readonly extents: Readonly<Record<string, Extent>>;
  readonly partial: Tally;
}

/** Parsing puts the keys in one order. */
const sealOf = (content: unknown): string =>
  createHash("sha256")
    .update(JSON.stringify(contentSchema.parse(content)))
    .digest("base64");

export async function writeCheckpoint(output: OutputFolder, partial: Tally, patience?: number): Promise<void> {
  const extents = await output.sync();
  const content = {
    sizes: mapValues(extents, ({ size }) => size),
    digests: mapValues(extents, ({ digest }) => digest),
    partial,
  };
  const text = JSON.stringify({ formatVersion, ...content, seal: sealOf(content) });
  await replaceFile(join(output.partial, CHECKPOINT), text, patience);
}

export async function readCheckpoint(output: OutputFolder): Promise<Checkpoint | undefined> {
  if (!output.has(CHECKPOINT)) return undefined;
  const file = join(output.partial, CHECKPOINT);
  const stored = await readVersioned(file, "a checkpoint", contentSchema.extend({ seal: z.string().optional() }));
  const { sizes, digests, partial, seal } = stored;
  if ((seal ?? digests) && seal !== sealOf(stored))
    throw new InputError(`${file} has been changed since sparring wrote it; begin again with --restart`);
  return { extents: mapValues(sizes, (size, name) => ({ size, digest: digests?.[name] })), partial };
}
