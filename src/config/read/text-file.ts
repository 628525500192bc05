import { createReadStream } from "node:fs";
import { createRequire } from "node:module";
import iconv from "iconv-lite";
import type * as Jschardet from "jschardet";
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

/** Those in which editors and PowerShell save text. */
const OF_EDITORS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

/**
 * Spreadsheet programs also save in the code page of their language; cp932 is Windows' Shift-JIS.
 * Other files do without these, as a short Western text is now and then taken for one of them.
 */
export const OF_SHEETS = [...OF_EDITORS, "cp932", "cp1251"];

/** All of a user's file, but only the start of a huge one of our own. */
const EXAMINED_BYTES = 10 * 2 ** 20;

const PLAIN_WORD = /(?<=^|[\t\n\r ,;])[!-+\--:<-~]+(?![^\t\n\r ,;])/g;
const GAP = /[\t\n\r ,;]{2,}/g;

/**
 * The words that an encoding matters to. In a whole sheet they drown among the figures, and "Größe" is taken for Russian.
 * Two letters stand for each run of plain words, so that a lone sign such as × is still seen among Latin ones.
 */
function tellingPartOf(bytes: Uint8Array): string {
  const start = Buffer.from(bytes.subarray(0, EXAMINED_BYTES)).toString("latin1");
  // In UTF-16, a byte that looks like a space may be half of another sign.
  return start.includes("\0") ? start : start.replace(PLAIN_WORD, "").replace(GAP, "e l");
}

/** By a name that iconv-lite knows. Byte order is left to its decoder, which judges short texts better. */
export function encodingOf(bytes: Uint8Array, file: string, among = OF_EDITORS): string {
  const sample = tellingPartOf(bytes);
  // The library is slow to load, and plain ASCII leaves it nothing to judge.
  if (/^[\t\n\r -~]*$/.test(sample)) return "utf-8";
  const { chardet } = createRequire(import.meta.url)("jschardet") as typeof Jschardet;
  const options = { includeEncodings: among, maxBytes: EXAMINED_BYTES, compatNames: false };
  const { encoding } = chardet.detect(Buffer.from(sample, "latin1"), options);
  if (encoding === null) throw notText(file);
  return encoding.replace(/^(ascii|utf-8-sig)$/, "utf-8").replace(/^utf-16-.e$/, "utf-16");
}

const notText = (file: string): InputError => new InputError(`${file}: it is not a text file; save it as UTF-8`);

export function decodeText(bytes: Uint8Array, file: string, among = OF_EDITORS): string {
  const text = iconv.decode(bytes, encodingOf(bytes, file, among));
  if (text.includes("\0")) throw notText(file);
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}
