import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import type { Sheet, SheetRule } from "../../games/tools/sheet.js";
import type { JsonObject } from "../../util/json.js";
import { folded, quoted, suggestion, ungrouped } from "../../util/text.js";
import { validate } from "../schema/validate.js";
import { gridsIn, readSheetBytes } from "./cells.js";
import { type Cells, faultIn } from "./grid.js";

const MOST_MESSAGES = 30;

export function cellName(row: number, column: number): string {
  const letters = (rest: number): string =>
    (rest < 26 ? "" : letters(Math.floor(rest / 26) - 1)) + String.fromCharCode(65 + (rest % 26));
  return `${letters(column)}${row + 1}`;
}

export class OpenSheet implements Sheet {
  readonly rows: readonly (readonly string[])[];
  readonly errors: string[] = [];
  readonly notices: string[] = [];
  /** The row and column of each part of the rule, by its path with line breaks between the keys. */
  readonly sources = new Map<string, readonly [number, number]>();
  /** The cells that `number` has already complained of. */
  readonly refused = new Set<string>();

  constructor(readonly cells: Cells) {
    this.rows = cells.rows.map((row) =>
      row.map((cell) =>
        cell instanceof Date
          ? "a date"
          : String(cell ?? "")
              .normalize("NFC")
              .replace(/[\u200b\ufeff]/g, "")
              .trim(),
      ),
    );
  }

  peek(row: number, column: number, isFactor = false): number | string | undefined {
    const [cell, text = ""] = [this.cells.rows[row][column], this.rows[row][column]];
    if (typeof cell === "number") return cell;
    if (text === "") return undefined;
    if (cell instanceof Date)
      return "the spreadsheet has turned this number into a date; type it again, with its usual decimal sign";
    return faultIn(text) ?? (isFactor ? this.factor(text) : this.parsed(text));
  }

  number(row: number, column: number, isFactor = false): number | undefined {
    const read = this.peek(row, column, isFactor);
    if (typeof read !== "string") return read;
    this.error(read, row, column);
    this.refused.add(this.placeOf(row, column));
    return undefined;
  }

  isFaulty(row: number, column: number): boolean {
    const fault = faultIn(this.rows[row][column] ?? "");
    if (fault) this.error(fault, row, column);
    return fault !== undefined;
  }

  /** `2x` and `×2` are 2, `50%` and `½` are 0.5, and `+50%` is 1.5. */
  private factor(written: string): number | string {
    const text = written
      .replace(/^'/, "")
      .replace("−", "-")
      .replace(/^[x×*]\s*|\s*[x×]$/i, "");
    const [, whole, fraction] = /^(\d*)\s*([¼-¾⅐-⅞])$/.exec(text) ?? [];
    const [above, below] = fraction?.normalize("NFKD").split("⁄").map(Number) ?? [];
    if (fraction) return Number(whole) + above / below;
    const value = this.parsed(text.replace(/\s*%$/, ""));
    if (typeof value === "string")
      return text === written ? value : `expected a factor such as 2, 0.5, 2x or +50%, found ${quoted(written)}`;
    return text.endsWith("%") ? Number(((value + (/^[-+]/.test(text) ? 100 : 0)) / 100).toPrecision(15)) : value;
  }

  /** The number, or why it isn't clear. */
  private parsed(written: string): number | string {
    const text = ungrouped(written.replace(/^'/, "").replace("−", "-"));
    const [, sign] = /^[-+]?(?:\d+|(?=[.,]\d))(?:([.,])\d*)?(?:e[-+]?\d+)?$/i.exec(text) ?? [undefined, "none"];
    if (sign === "none") return `expected a plain number, found ${quoted(written)}`;
    const value = Number(text.replace(",", "."));
    // 1.500 is one and a half to some and fifteen hundred to others.
    if (!/^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(text) || this.decimalSign() === sign) return value;
    return `${written} could mean ${value} or ${text.replace(/[.,]/, "")}; write it without a thousands separator, or with other than three decimals`;
  }

  /** The decimal sign that the file's clear numbers use; where there are none, a comma-separated file has points. */
  decimalSign(): string | undefined {
    const signs = new Set(
      this.rows
        .flat()
        .flatMap(
          (text) => /^[-+]?(?:0([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))$/.exec(text)?.slice(1).filter(Boolean) ?? [],
        ),
    );
    return signs.size === 1 ? [...signs][0] : signs.size === 0 && this.cells.delimiter === "," ? "." : undefined;
  }

  error(message: string, row?: number, column?: number): void {
    if (this.errors.length < MOST_MESSAGES) this.errors.push(`${this.placeOf(row, column)}: ${message}`);
  }

  notice(message: string, row?: number, column?: number): void {
    if (this.notices.length < MOST_MESSAGES) this.notices.push(`${this.placeOf(row, column)}: ${message}`);
  }

  source(path: readonly string[], row: number, column: number): void {
    this.sources.set(path.join("\n"), [row, column]);
  }

  placeOf(row?: number, column = 0): string {
    return row === undefined ? this.cells.name : `${this.cells.name}, cell ${cellName(row, column)}`;
  }
}

/** A spreadsheet as a config names it. */
export interface SheetName {
  readonly file: string;
  readonly sheet?: string;
  readonly columns?: Readonly<Record<string, string>>;
}

function sheetsWanted(all: readonly Cells[], { file, sheet }: SheetName): readonly Cells[] {
  const titles = all.flatMap(({ title }) => title ?? []);
  if (sheet === undefined || titles.length === 0) return all;
  const named = all.filter(({ title = "" }) => folded(title) === folded(sheet));
  if (named.length === 0)
    throw new InputError(`${file}: it has no sheet ${quoted(sheet)}; ${suggestion(sheet, titles)}`);
  return named;
}

/** Reads one rule from a spreadsheet. Of several sheets or ways to split a line, exactly one must give the best table. */
export async function readRule(
  name: SheetName,
  bytes: Buffer,
  game: Game,
  key: string,
  rule: SheetRule,
  notices: string[] = [],
): Promise<{ value: JsonObject; sheet: OpenSheet }> {
  const { file, columns = {} } = name;
  const readings = sheetsWanted(await gridsIn(file, bytes), name).map((cells) => {
    const sheet = new OpenSheet(cells);
    const { value, rank = -Infinity } = rule.read(sheet, columns) ?? {};
    return { sheet, cells, value, rank: cells.hidden ? rank - 0.5 : rank };
  });
  const all = readings.filter(({ value }) => value !== undefined);
  const found = all.filter(({ rank }) => all.every((other) => other.rank <= rank));
  if (found.length > 1 && found[0].cells.delimiter === undefined) {
    throw new InputError(`${file}: ${found.length} of its sheets have such a table; keep one, or choose with "sheet"`);
  }
  for (const { cells } of all.filter(
    (each) => each !== found[0] && each.cells.title !== undefined && !each.cells.hidden,
  ))
    notices.push(`${cells.name}: it looks like a table of ${key} too, but only one sheet is read`);
  // Failing all, the one that came closest says most.
  const { sheet, value } =
    found[0] ?? readings.reduce((a, b) => (b.sheet.errors.join().length > a.sheet.errors.join().length ? b : a));
  const problems =
    value === undefined
      ? []
      : validate(game.rules, { ...rule.lenient, [key]: Object.fromEntries(Object.entries(value)) }).problems;
  const errors = problems.flatMap(({ path: [, ...path], message }) => {
    const source = sheet.sources.get(path.join("\n"));
    const place = source ? sheet.placeOf(...source) : file;
    return sheet.refused.has(place) ? [] : [place, path.join("."), message].filter(Boolean).join(": ");
  });
  if (sheet.errors.length + errors.length > 0)
    throw new InputError([...sheet.errors, ...errors.slice(0, MOST_MESSAGES)].join("\n"));
  notices.push(...sheet.notices);
  return { value: value as JsonObject, sheet };
}

export async function readRuleFile(
  name: SheetName,
  game: Game,
  key: string,
  rule: SheetRule,
  notices: string[],
): Promise<JsonObject> {
  return (await readRule(name, await readSheetBytes(name.file), game, key, rule, notices)).value;
}
