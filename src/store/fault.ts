import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { formatVersion, playVersion } from "../core/version.js";
import type { Fault, Job } from "../runner/job.js";
import { jobSchema } from "../runner/job-schema.js";
import { replaceFile } from "./files.js";
import { STAGE } from "./manifest.js";
import type { Stage } from "./stage.js";
import { readVersioned } from "./versioned.js";

const FAULT = "fault.json";

const savedSchema = z.object({ playVersion: z.number(), job: jobSchema, index: z.number().int().min(0) });

/** Keeps the game that broke a study, for `replay`. */
export function saveFault(stage: Stage, job: Job, { index }: Fault): Promise<void> {
  return replaceFile(join(stage.path, FAULT), JSON.stringify({ formatVersion, playVersion, job, index }));
}

export async function readFault(folder: string): Promise<z.output<typeof savedSchema> | undefined> {
  const file = join(folder, STAGE, FAULT);
  return existsSync(file) ? readVersioned(file, "a game that broke a run", savedSchema) : undefined;
}
