import iconv from "iconv-lite";
import { applyEdits, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { encodingOf } from "../read/text-file.js";

/** An encoding in which these bytes come back as they are. */
export function exactEncodingOf(bytes: Buffer, among?: string[]): string {
  const encoding = encodingOf(bytes, "the file to change", among);
  if (encoding !== "utf-16") return encoding;
  return iconv.decode(bytes, "utf-16be") === iconv.decode(bytes, encoding) ? "utf-16be" : "utf-16le";
}

/** A text in the encoding and with the line ends of the file that it replaces. */
export function encodedLike(old: Buffer, text: string): Buffer {
  const encoding = exactEncodingOf(old);
  const before = iconv.decode(old, encoding, { stripBOM: false });
  const whole = `${before.startsWith("\uFEFF") ? "\uFEFF" : ""}${before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text}`;
  const bytes = iconv.encode(whole, encoding);
  return iconv.decode(bytes, encoding, { stripBOM: false }) === whole ? bytes : Buffer.from(whole);
}

/** In characters: more than this is spread over lines. */
const LONG_VALUE = 160;

/** JSON with comments, with one value set and all else left as it was typed. */
export function withJsonValue(text: string, path: readonly string[], value: unknown): string {
  if (JSON.stringify(value ?? null).length > LONG_VALUE)
    return applyEdits(text, modify(text, [...path], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  const tree = parseTree(text);
  const isNew = tree && !findNodeAtLocation(tree, [...path]);
  if (isNew && value === undefined) return text;
  // Its own formatting would lay out the neighbours anew.
  const edits = modify(text, [...path], value, {}).map((edit) => {
    const content = edit.content.replace(/"(?:[^"\\]|\\.)*"|[,:](?! )/g, (token) =>
      token.length === 1 ? `${token} ` : token,
    );
    if (!isNew || !content.startsWith(",")) return { ...edit, content };
    const [, indent] = /\n([ \t]*)\S.*$/.exec(text.slice(0, edit.offset)) ?? [];
    const [endOfLine] = /^[ \t]*(\/\/.*)?(?=\n)/.exec(text.slice(edit.offset)) ?? [];
    return endOfLine === undefined
      ? { ...edit, content }
      : { ...edit, length: endOfLine.length, content: `,${endOfLine}\n${indent ?? ""}${content.slice(2)}` };
  });
  return applyEdits(text, edits);
}
