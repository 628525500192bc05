import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { withoutArguments } from "../match/arguments.js";
import { matchSpecSchema } from "../match/spec.js";
import type { Fault, Job } from "../runner/job.js";
import { formatVersion, playVersion } from "../util/version.js";
import { replaceFile } from "./files.js";
import { PARTIAL } from "./manifest.js";
import type { OutputFolder } from "./output-folder.js";
import { readVersioned } from "./versioned.js";

const FAULT = "fault.json";

const savedSchema = z.object({
  playVersion: z.number(),
  job: z
    .object({ spec: matchSpecSchema, variant: z.string(), firstGame: z.number().int().min(0).optional() })
    .transform((job): Job => ({ ...job, from: 0, to: 0 })),
  index: z.number().int().min(0),
});

/** Keeps the game that broke a study, for `replay`. */
export function saveFault(output: OutputFolder, { spec, variant, firstGame }: Job, { index }: Fault): Promise<void> {
  const job = { spec: withoutArguments(spec), variant, firstGame };
  return replaceFile(join(output.partial, FAULT), JSON.stringify({ formatVersion, playVersion, job, index }));
}

export async function readFault(folder: string): Promise<z.output<typeof savedSchema> | undefined> {
  const file = join(folder, PARTIAL, FAULT);
  return existsSync(file) ? readVersioned(file, "fault", savedSchema) : undefined;
}
