// The text of a workbook's formula, as far as is needed to tell which cells it reads.
import { cellName } from "../read/grid.js";
import { columnOf } from "../read/workbook-parts.js";

/** From the first to the last row and column, which count from 0. */
export interface Area {
  readonly rows: readonly [number, number];
  readonly columns: readonly [number, number];
}

export type Reference =
  /** `sheet` is as it was written, so it may be `First:Last`, or have another file's `[1]` before it. */
  | { readonly kind: "area"; readonly sheet?: string; readonly area: Area; readonly isRelative: boolean }
  /** A defined name, or a table with the parts that stand in brackets after it. */
  | { readonly kind: "name"; readonly name: string; readonly parts: readonly string[] }
  | { readonly kind: "anything" };

const COLUMN = String.raw`\$?[A-Z]{1,3}`;
const ROW = String.raw`\$?\d+`;
const LETTER = String.raw`[\p{L}\p{M}\p{N}_.?\\]`;
const BRACKETED = String.raw`(?:'.|[^'[\]])`;
const TOKEN = new RegExp(
  [
    `"(?:[^"]|"")*"`,
    "#(?:N/A|[A-Z0-9/_]+[!?])",
    String.raw`(?<sheet>(?:'(?:[^']|'')+'|(?:\[\d+\])?${LETTER}+(?::${LETTER}+)?|\[\d+\])!)?(?:` +
      String.raw`(?<area>${COLUMN}${ROW}(?::${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW})(?!${LETTER}|[([])|` +
      String.raw`[\d.]+(?:E[-+]?\d+)?|` +
      String.raw`(?<name>${LETTER}+)(?:(?<call>\()|\[(?<parts>(?:${BRACKETED}|\[${BRACKETED}*\])*)\])?)`,
    // A range that is worked out, or a bracket that belongs to no table.
    "(?<unknown>[:[])",
  ].join("|"),
  "giu",
);

/** What these give can't be told from the cells that they name. */
const UNFORESEEABLE = /^(?:_xlfn\.)?(?:INDIRECT|OFFSET|CELL|INFO|RAND\w*|NOW|TODAY)$/i;

/** Of a text such as `B2`, `$B$2:C4`, `B:B` or `2:4`. */
export function areaOf(text: string): Area {
  const span = (pattern: RegExp, indexOf: (part: string) => number): [number, number] => {
    const ends = text.match(pattern)?.map(indexOf);
    return ends ? [Math.min(...ends), Math.max(...ends)] : [0, Infinity];
  };
  return { rows: span(/\d+/g, (digits) => Number(digits) - 1), columns: span(/[A-Z]+/gi, columnOf) };
}

export function referencesIn(formula: string): Reference[] {
  return [...formula.matchAll(TOKEN)].flatMap((token): Reference | [] => {
    const { sheet, area, name, call, parts, unknown }: Partial<Record<string, string>> = token.groups ?? {};
    if (area !== undefined) {
      const title = sheet?.replace(/^'|'?!$/g, "").replaceAll("''", "'");
      return { kind: "area", sheet: title, area: areaOf(area), isRelative: /(?:^|:)[^$]|[A-Z]\d/i.test(area) };
    }
    if (unknown !== undefined || (call && UNFORESEEABLE.test(name ?? ""))) return { kind: "anything" };
    if (name === undefined || call || /^(?:TRUE|FALSE|_xlpm\..*)$/i.test(name)) return [];
    const items = parts?.match(new RegExp(String.raw`(?<=^|\[)${BRACKETED}+(?=$|\])`, "g")) ?? [];
    return { kind: "name", name, parts: items.map((item) => item.replace(/'(.)/g, "$1")) };
  });
}

/** The formula as it reads when it is copied so many rows down and columns to the right. */
export function shifted(formula: string, rows: number, columns: number): string {
  const moved = (part: string): string => {
    if (part.startsWith("$")) return part;
    return /\d/.test(part) ? String(Number(part) + rows) : cellName(0, columnOf(part) + columns).slice(0, -1);
  };
  return formula.replace(TOKEN, (token, sheet: string = "", area?: string) =>
    area === undefined ? token : sheet + area.replace(/\$?(?:[A-Z]+|\d+)/gi, moved),
  );
}
