import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Content, replaceFile } from "./files.js";
import { readVersioned } from "./versioned.js";

export const MANIFEST = "run.json";
export const RESULT = "result.json";
export const REPORT = "report.html";
export const WORKBOOK = "results.xlsx";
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
  /** Those of the study. The first release wrote neither. */
  options: z.record(z.string(), z.unknown()).optional(),
  method: z.number().default(1),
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

/** Adds a file to a finished folder. It is listed first, so that the next run there takes it away with the rest. */
export async function addFile(folder: string, name: string, content: Content): Promise<void> {
  const manifest = (await readManifest(join(folder, MANIFEST))) as Manifest;
  if (!manifest.files.includes(name)) {
    const files = [...manifest.files, name].sort();
    await replaceFile(join(folder, MANIFEST), `${JSON.stringify({ ...manifest, files }, null, 2)}\n`);
  }
  await replaceFile(join(folder, name), content);
}
