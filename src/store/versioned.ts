import { constants } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import iconv from "iconv-lite";
import type { ZodType } from "zod";
import { encodingOf } from "../config/read/text-file.js";
import { fileTrouble, InputError } from "../contract/errors.js";
import { member } from "../util/json.js";
import { formatVersion } from "../util/version.js";

/** Reads one of our own JSON files. `kind` names it in messages, as in "a baseline". */
export async function readVersioned<T>(file: string, kind: string, schema: ZodType<T>): Promise<T> {
  let value: unknown;
  try {
    if ((await stat(file)).size > constants.MAX_STRING_LENGTH) throw new Error("it is larger than the limit of 512 MB");
    const bytes = await readFile(file);
    value = JSON.parse(iconv.decode(bytes, encodingOf(bytes)));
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
