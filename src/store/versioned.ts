import { constants } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import type { ZodType } from "zod";
import { unicodeEncodingOf } from "../config/text-file.js";
import { fileTrouble, InputError } from "../core/errors.js";
import { member } from "../core/json.js";
import { formatVersion } from "../core/version.js";

/** Reads one of our own JSON files. `kind` names it in messages, as in "a baseline". */
export async function readVersioned<T>(file: string, kind: string, schema: ZodType<T>): Promise<T> {
  let value: unknown;
  try {
    if ((await stat(file)).size > constants.MAX_STRING_LENGTH) throw new Error("it is larger than the limit of 512 MB");
    const bytes = await readFile(file);
    value = JSON.parse(new TextDecoder(unicodeEncodingOf(bytes)).decode(bytes));
  } catch (error) {
    throw new InputError(
      error instanceof SyntaxError
        ? `${file} is damaged, or not ${kind}: it isn't valid JSON`
        : `can't read ${file}: ${fileTrouble(error)}`,
    );
  }
  const version = member(value, "formatVersion");
  if (typeof version === "number" && version > formatVersion) {
    throw new InputError(
      `${file} has format version ${version}, and this sparring reads up to ${formatVersion}; it needs a newer sparring`,
    );
  }
  const parsed = schema.safeParse(value);
  if (parsed.success && version === formatVersion) return parsed.data;
  const where = parsed.error?.issues[0].path.join(".") || "formatVersion";
  throw new InputError(`${file} is damaged, or not ${kind}: ${where} is missing or wrong`);
}
