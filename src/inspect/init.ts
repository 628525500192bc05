import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { configJsonSchema } from "../config/schema/for-editors.js";
import { fileTrouble, InputError } from "../contract/errors.js";
import { listOf } from "../util/text.js";

/** Beside the built code's folder, in a checkout and in the package alike. */
const STARTER = new URL("../configs/starter/", import.meta.url);

/** Writes a starter project, and returns the names of its files. If any is there already, it writes none. */
export async function init(folder: string): Promise<string[]> {
  const files = new Map(
    readdirSync(STARTER).map((name) => [
      name,
      readFileSync(new URL(name, STARTER), "utf8").replace('"../schema.json"', '"./schema.json"'),
    ]),
  );
  files.set("schema.json", `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
  const taken = [...files.keys()].filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0)
    throw new InputError(`${folder} has ${listOf(taken)} already, and init overwrites nothing; choose another folder`);
  try {
    await mkdir(folder, { recursive: true });
    for (const [name, text] of files) await writeFile(join(folder, name), text, { flag: "wx" });
  } catch (error) {
    throw new InputError(`can't write to ${folder}: ${fileTrouble(error)}`);
  }
  return [...files.keys()];
}
