import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import iconv from "iconv-lite";
import { fileTrouble, InputError } from "../../contract/errors.js";
import { LIMITS } from "../../util/limits.js";

/** A user's file, refused as soon as it passes the limit. It may be a pipe. */
export async function readBytes(file: string, limit: number = LIMITS.fileBytes): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(file, { end: limit })) chunks.push(chunk as Buffer);
  } catch (error) {
    throw new InputError(`${file}: can't read it: ${fileTrouble(error)}`);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > limit) throw new InputError(`${file}: it is larger than the limit of ${limit / 2 ** 20} MB`);
  return bytes;
}

export async function readText(file: string): Promise<string> {
  return decodeText(await readBytes(file), file);
}

/**
 * Of the three in which editors, PowerShell and spreadsheets save text. The decoder sees to byte order and its mark.
 * Libraries that guess among all encodings take some such files for Chinese, or for binary.
 */
export const encodingOf = (bytes: Uint8Array): string =>
  bytes.includes(0) ? "utf-16" : isUtf8(bytes) ? "utf-8" : "windows-1252";

export function decodeText(bytes: Uint8Array, file: string): string {
  const text = iconv.decode(bytes, encodingOf(bytes));
  if (text.includes("\0")) throw new InputError(`${file}: it is not a text file in UTF-8, UTF-16 or Windows-1252`);
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}
