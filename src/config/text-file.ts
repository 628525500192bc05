import { createReadStream } from "node:fs";
import { fileTrouble, InputError } from "../core/errors.js";
import { LIMITS } from "./limits.js";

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

/** UTF-16 shows in its byte order mark, or in the zero byte of a first character that is ASCII. */
export function unicodeEncodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

export async function readText(file: string): Promise<string> {
  return decodeText(await readBytes(file), file);
}

/** Text as editors, PowerShell and spreadsheets save it: UTF-8 or UTF-16, or else Windows-1252. */
export function decodeText(bytes: Uint8Array, file: string): string {
  let text: string;
  try {
    text = new TextDecoder(unicodeEncodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Streaming keeps Node 20 off its fast path, which reads Windows-1252 as Latin-1.
    text = new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
  if (text.includes("\0")) throw new InputError(`${file}: it is not a text file in UTF-8, UTF-16 or Windows-1252`);
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}
