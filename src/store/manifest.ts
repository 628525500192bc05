import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readVersioned } from "./versioned.js";

export const MANIFEST = "run.json";
export const RESULT = "result.json";
export const REPORT = "report.html";
export const PARTIAL = ".partial";
/** In .partial/: what an unfinished run was asked to do. */
export const INTENT = "intent.json";
export const PREVIOUS = "previous";

/** Folders get mailed around, and these names say what we delete: so never a path. */
const fileName = z.string().regex(/^\w[\w.-]*$/);

const manifestSchema = z.looseObject({
  formatVersion: z.number(),
  packageVersion: z.string(),
  playVersion: z.number(),
  study: z.string(),
  files: z.array(fileName),
  command: z.string().optional(),
});

/** run.json: written last, so a folder that has it is complete. */
export type Manifest = z.output<typeof manifestSchema>;

export async function readManifest(file: string): Promise<Manifest | undefined> {
  return existsSync(file) ? readVersioned(file, "a run.json of sparring", manifestSchema) : undefined;
}

export async function filesListedIn(folder: string): Promise<string[]> {
  const manifest = await readManifest(join(folder, MANIFEST));
  return manifest ? [...manifest.files, MANIFEST] : [];
}
