import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import type { Sheet, SheetRule } from "../../games/tools/sheet.js";
import { quoted, ungrouped } from "../../util/text.js";
import { validate } from "../schema/validate.js";
import { readCells } from "./cells.js";
import { type Cells, faultIn } from "./grid.js";

const MOST_MESSAGES = 30;

function cellName(row: number, column: number): string {
  const letters = (rest: number): string =>
    (rest < 26 ? "" : letters(Math.floor(rest / 26) - 1)) + String.fromCharCode(65 + (rest % 26));
  return `${letters(column)}${row + 1}`;
}

class OpenSheet implements Sheet {
  readonly rows: readonly (readonly string[])[];
  readonly errors: string[] = [];
  readonly notices: string[] = [];
  readonly sources = new Map<string, string>();
  /** The cells that `number` has already complained of. */
  readonly refused = new Set<string>();

  constructor(private readonly cells: Cells) {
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

  number(row: number, column: number): number | undefined {
    const [cell, text = ""] = [this.cells.rows[row][column], this.rows[row][column]];
    if (typeof cell === "number") return cell;
    if (text === "") return undefined;
    const read =
      cell instanceof Date
        ? "the spreadsheet has turned this number into a date; type it again, with its usual decimal sign"
        : (faultIn(text) ?? this.parsed(text));
    if (typeof read === "number") return read;
    this.error(read, row, column);
    this.refused.add(this.placeOf(row, column));
    return undefined;
  }

  isFaulty(row: number, column: number): boolean {
    const fault = faultIn(this.rows[row][column] ?? "");
    if (fault) this.error(fault, row, column);
    return fault !== undefined;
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
  private decimalSign(): string | undefined {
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
    this.sources.set(path.join("\n"), this.placeOf(row, column));
  }

  private placeOf(row?: number, column = 0): string {
    return row === undefined ? this.cells.name : `${this.cells.name}, cell ${cellName(row, column)}`;
  }
}

/** Reads one rule from a spreadsheet. Of several sheets or ways to split a line, exactly one must give a table. */
export async function readRule(
  file: string,
  game: Game,
  key: string,
  rule: SheetRule,
  notices: string[],
): Promise<unknown> {
  const readings = (await readCells(file)).map((cells) => {
    const sheet = new OpenSheet(cells);
    return { sheet, cells, value: rule.read(sheet) };
  });
  const all = readings.filter(({ value }) => value !== undefined);
  const found = all.some(({ cells }) => !cells.hidden) ? all.filter(({ cells }) => !cells.hidden) : all;
  if (found.length > 1 && found[0].cells.delimiter === undefined) {
    throw new InputError(
      `${file}: ${found.length} of its sheets have such a table; keep one, or save it as a file of its own`,
    );
  }
  // Failing all, the one that came closest says most.
  const { sheet, value } =
    found[0] ?? readings.reduce((a, b) => (b.sheet.errors.join().length > a.sheet.errors.join().length ? b : a));
  const problems = value === undefined ? [] : validate(game.rules, { [key]: value }).problems;
  const errors = problems.flatMap(({ path: [, ...path], message }) => {
    const place = sheet.sources.get(path.join("\n")) ?? file;
    return sheet.refused.has(place) ? [] : [place, path.join("."), message].filter(Boolean).join(": ");
  });
  if (sheet.errors.length + errors.length > 0)
    throw new InputError([...sheet.errors, ...errors.slice(0, MOST_MESSAGES)].join("\n"));
  notices.push(...sheet.notices);
  return value;
}
