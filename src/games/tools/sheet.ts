import type { Cell } from "../../contract/table.js";

/** A user's spreadsheet, as a game reads one of its rules from it. Rows and columns count from 0. */
export interface Sheet {
  /** Every cell as trimmed text. */
  readonly rows: readonly (readonly string[])[];
  /** Nothing for an empty cell, or for one that is no clear number, which it reports. */
  number(row: number, column: number): number | undefined;
  /** Whether a cell that is needed shows an error in place of its text, which it reports. */
  isFaulty(row: number, column: number): boolean;
  error(message: string, row?: number, column?: number): void;
  notice(message: string, row?: number, column?: number): void;
  /** Says which cell a part of the rule came from, so that errors in its value can name the cell. */
  source(path: readonly string[], row: number, column: number): void;
}

/** A rule that is a table. */
export interface SheetRule {
  read(sheet: Sheet): unknown;
  write(value: unknown): { columns: string[]; rows: Cell[][] };
}
