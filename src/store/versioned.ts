import { createReadStream } from "node:fs";
import iconv from "iconv-lite";
import { ZodError, type ZodType } from "zod";
import { encodingOf } from "../config/read/text-file.js";
import { fileTrouble, InputError } from "../contract/errors.js";
import { member } from "../util/json.js";
import { formatVersion } from "../util/version.js";

/** A file without the lines that aren't kept. They are judged as bytes, before any are decoded. */
async function sifted(file: string, keeps: (line: string) => boolean): Promise<Buffer> {
  const kept: Buffer[] = [];
  let rest = "";
  for await (const chunk of createReadStream(file, "latin1") as AsyncIterable<string>) {
    const end = chunk.lastIndexOf("\n");
    if (end >= 0)
      kept.push(Buffer.from([...(rest + chunk.slice(0, end)).split("\n").filter(keeps), ""].join("\n"), "latin1"));
    rest = end >= 0 ? chunk.slice(end + 1) : rest + chunk;
  }
  return Buffer.concat([...kept, Buffer.from(rest, "latin1")]);
}

/** Reads one of our own JSON files, or those of its lines that it `keeps`. `kind` names it in messages, as in "a baseline". */
export async function readVersioned<T>(
  file: string,
  kind: string,
  schema: ZodType<T>,
  keeps: (line: string) => boolean = () => true,
): Promise<T> {
  let value: unknown;
  try {
    const bytes = await sifted(file, keeps);
    value = JSON.parse(iconv.decode(bytes, encodingOf(bytes, file)));
  } catch (error) {
    throw new InputError(
      error instanceof SyntaxError || error instanceof InputError || error instanceof ZodError
        ? `${file} is damaged, or not ${kind}: ${error instanceof ZodError ? "a part of it is wrong" : "it isn't valid JSON"}`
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
