import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { plainNumber } from "../../output/numbers.js";
import type { Path } from "../../util/json.js";
import { SEPARATOR_LINE } from "../read/csv.js";
import { OF_SHEETS } from "../read/text-file.js";
import { byRow, type CellChange, type Splice, splicedFile } from "./splice.js";

/** The same CSV file, byte for byte, but for these cells. */
export function editedCsv(bytes: Buffer, delimiter: string, decimal: string, changes: readonly CellChange[]): Buffer {
  const field = new RegExp(
    `((?:${delimiter === "\t" ? "" : "[ \\t]*"}"[^"]*(?:""[^"]*)*")?[^${delimiter}\\r\\n]*)([${delimiter}]|\\r\\n?|\\n|$)`,
    "y",
  );
  const textOf = (value: CellChange["value"] | undefined, old = ""): string => {
    if (value === undefined) return "";
    // With three decimals, it might be read as thousands.
    const text =
      typeof value === "string"
        ? value
        : plainNumber(value)
            .replace(/^-?[1-9]\d*\.\d{3}$/, "$&0")
            .replace(".", decimal);
    return text.includes(delimiter) || (typeof value === "string" && old.endsWith('"')) ? `"${text}"` : text;
  };
  const rows = byRow(changes);
  const splicesIn = (outline: string): Splice[] => {
    const splices: Splice[] = [];
    field.lastIndex = (SEPARATOR_LINE.exec(outline) ?? /^ */.exec(outline))?.[0].length ?? 0;
    let row = 0;
    let column = 0;
    while (rows.size > 0) {
      const start = field.lastIndex;
      const [, old = "", after = ""] = field.exec(outline) ?? [];
      const own = rows.get(row);
      const end = start + old.length;
      if (own?.has(column)) splices.push({ start, end, text: textOf(own.get(column), old) });
      column++;
      if (after === delimiter) continue;
      // A line may end before its last, empty cells.
      const lacking = Array.from({ length: own ? Math.max(...own.keys()) + 1 - column : 0 }, (_, i) => column + i);
      if (own) splices.push({ start: end, end, text: lacking.map((at) => delimiter + textOf(own.get(at))).join("") });
      if (after === "") break;
      rows.delete(row++);
      column = 0;
    }
    return splices;
  };
  return splicedFile(bytes, splicesIn, OF_SHEETS);
}

/** The same JSON file, byte for byte, but for these numbers, which it must have. */
export function editedJson(bytes: Buffer, changes: readonly { path: Path; value: CellChange["value"] }[]): Buffer {
  return splicedFile(bytes, (outline) => {
    const tree = parseTree(outline);
    const splices = changes.map(({ path, value }): [number, Splice] => {
      const node = tree && findNodeAtLocation(tree, [...path]);
      if (!node) throw new Error(`there is no value at ${path.join(".")}`);
      return [node.offset, { start: node.offset, end: node.offset + node.length, text: JSON.stringify(value) }];
    });
    return [...new Map(splices).values()];
  });
}
