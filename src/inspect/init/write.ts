import { join } from "node:path";
import { configJsonSchema } from "../../config/schema/for-editors.js";
import { InputError } from "../../contract/errors.js";
import { createFiles } from "../../store/files.js";
import { isThere } from "../../store/ownership.js";
import { listOf } from "../../util/text.js";

export type ProjectFiles = Map<string, string | Uint8Array>;

/** Beside the built code's folder, in a checkout and in the package alike. */
export const PACKAGE = new URL("../", import.meta.url);

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const schemaFile = (): [string, string] => ["schema.json", jsonText(configJsonSchema())];

/** If any of the files is there already, it writes none. */
export async function writeProject(folder: string, files: ProjectFiles): Promise<void> {
  const taken = [...files.keys()].filter((name) => isThere(join(folder, name)));
  if (taken.length > 0)
    throw new InputError(
      `${folder} has ${listOf(taken.slice(0, 8))} already, and init overwrites nothing; choose another folder`,
    );
  await createFiles(new Map([...files].map(([name, content]) => [join(folder, name), content])));
}
