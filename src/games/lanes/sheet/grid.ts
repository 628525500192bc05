import { type Sheet, SheetError } from "../../../contract/sheet.js";
import { folded, quoted, someOf, suggestion } from "../../../util/text.js";
import { nameIn, squashed } from "./headers.js";
import { PLACEHOLDER } from "./words.js";

const MOST_SHOWN = 60;

/** A row that begins with # is a remark, unless that is an error value, or it has numbers where they belong. */
export function isRemark(sheet: Sheet, row: number, numbersAt: readonly number[] = []): boolean {
  const cells = sheet.rows[row];
  const first = cells.findIndex(Boolean);
  if (!cells[first]?.startsWith("#") || sheet.fault(row, first)) return false;
  const isNumber = (column: number): boolean => typeof sheet.number(row, column) === "number";
  return !(numbersAt.length > 0 ? numbersAt.every(isNumber) : cells.some((_, column) => isNumber(column)));
}

/** A sheet seen as a header and the rows below it. */
export class HeadedGrid {
  /** A column without a header goes by its letters. */
  readonly titles: readonly string[];
  readonly columns: readonly number[];
  /** Those that aren't empty, and don't repeat the header. */
  readonly rows: readonly number[];

  /** `top` is the header's row, or −1 where there is none. */
  constructor(
    readonly sheet: Sheet,
    readonly top: number,
  ) {
    const header = sheet.rows[top] ?? [];
    const repeated = folded(header.join());
    const isHeader = (cells: readonly string[]): boolean =>
      cells.length === header.length && folded(cells.join()) === repeated;
    this.rows = [...sheet.rows.keys()].filter(
      (row) => row > top && sheet.rows[row].some(Boolean) && !isHeader(sheet.rows[row]),
    );
    const width = this.rows.reduce((most, row) => Math.max(most, sheet.rows[row].length), header.length);
    this.columns = Array.from({ length: width }, (_, column) => column);
    this.titles = this.columns.map((column) => nameIn(header[column] ?? "") || `column ${sheet.letterOf(column)}`);
  }

  hasHeader(column: number): boolean {
    return Boolean(this.sheet.rows[this.top]?.[column]);
  }

  /** Empty too where it has only a dash or the like. */
  text(row: number, column: number): string {
    const text = this.sheet.rows[row][column] ?? "";
    return PLACEHOLDER.test(text) ? "" : text;
  }

  /** By its header, however that is spelt, or else by its letters. */
  find(title: string): number | undefined {
    const ways = [
      (column: number) => folded(this.titles[column]) === folded(title),
      (column: number) => squashed(title) !== "" && squashed(this.titles[column]) === squashed(title),
      (column: number) => this.sheet.letterOf(column) === title,
    ];
    return ways.map((fits) => this.columns.find(fits)).find((column) => column !== undefined);
  }

  /** The same for a column that the user has named with a flag. */
  named(title: string, flag: string): number {
    const column = this.find(title);
    if (column !== undefined) return column;
    throw new SheetError(
      `${this.sheet.name}: ${flag}: there is no column ${quoted(title)}; ${suggestion(title, this.titles)}`,
    );
  }

  get titlesInWords(): string {
    return someOf(this.titles.map(quoted), MOST_SHOWN);
  }
}
