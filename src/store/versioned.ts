import { readFile } from "node:fs/promises";
import iconv from "iconv-lite";
import type { ZodType } from "zod";
import { encodingOf } from "../config/read/text-file.js";
import { fileTrouble, InputError } from "../contract/errors.js";
import { isObject, member } from "../util/json.js";
import { formatVersion } from "../util/version.js";
import { type FileKind, migrated } from "./migrate.js";

const KIND_IN_WORDS: Record<FileKind, string> = {
  manifest: "a run.json of sparring",
  result: "a result of sparring",
  intent: "a checkpoint",
  checkpoint: "a checkpoint",
  fault: "a game that broke a run",
  baseline: "a baseline",
};

/** An editor or PowerShell may have saved the file in another encoding. */
async function parseWhole(file: string): Promise<unknown> {
  const bytes = await readFile(file);
  return JSON.parse(iconv.decode(bytes, encodingOf(bytes, file)));
}

/** Reads one of our own JSON files, of any format up to today's. */
export async function readVersioned<T>(
  file: string,
  kind: FileKind,
  schema: ZodType<T>,
  parse = parseWhole,
): Promise<T> {
  const damaged = (why: string): InputError =>
    new InputError(`${file} is damaged, or not ${KIND_IN_WORDS[kind]}: ${why}`);
  const stored = await parse(file).catch((error: unknown) => {
    const isUnreadable = member(error, "syscall") !== undefined;
    throw isUnreadable ? new InputError(`can't read ${file}: ${fileTrouble(error)}`) : damaged("it isn't valid JSON");
  });
  const version = member(stored, "formatVersion");
  if (!isObject(stored) || typeof version !== "number" || version < 1)
    throw damaged("formatVersion is missing or wrong");
  if (version > formatVersion) {
    throw new InputError(
      `${file} has format version ${version}, and this sparring reads up to ${formatVersion}; it needs a newer sparring`,
    );
  }
  const parsed = schema.safeParse(migrated(kind, stored, version));
  if (!parsed.success) throw damaged(`${parsed.error.issues[0].path.join(".")} is missing or wrong`);
  return parsed.data;
}
