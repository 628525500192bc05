import type { ZodType } from "zod";
import type { Problem } from "../../contract/game.js";
import type { Cell } from "../../contract/table.js";
import type { JsonObject } from "../../util/json.js";
/** A user's spreadsheet, as a game reads one of its rules from it. Rows and columns count from 0. */
export interface Sheet {
  /** Every cell as trimmed text. */
  readonly rows: readonly (readonly string[])[];
  /** Nothing for an empty cell, or for one that is no clear number, which it reports. A factor may also be `2x`, `½` or `+50%`. */
  number(row: number, column: number, isFactor?: boolean): number | undefined;
  /** For a cell that may never be needed: its number, or else why it is none. It reports nothing. */
  peek(row: number, column: number): number | string | undefined;
  /** Whether a cell that is needed shows an error in place of its text, which it reports. */
  isFaulty(row: number, column: number): boolean;
  placeOf(row: number, column: number): string;
  error(message: string, row?: number, column?: number): void;
  notice(message: string, row?: number, column?: number): void;
  /** Says which cell a part of the rule came from, so that errors in its value can name the cell. */
  source(path: readonly string[], row: number, column: number): void;
}

/** A rule as a sheet has it. Of several sheets, that with the highest `rank` counts. */
export interface SheetReading {
  readonly value: JsonObject;
  readonly rank: number;
}

/** Rules that have taken from their sheet the further columns that they use. */
export interface Completed {
  readonly rules: JsonObject;
  /** The headers of the columns that are left out, each with what would bring it in, if anything. */
  readonly leftOut: ReadonlyMap<string, string | undefined>;
  readonly problems: Problem[];
}

/** A rule that is a table. */
export interface SheetRule {
  /** `headers` has the user's own header for some keys. */
  read(sheet: Sheet, headers: Readonly<Record<string, string>>): SheetReading | undefined;
  /** The other rules under which any such table is valid. */
  readonly lenient: JsonObject;
  /** `schema` is that of these rules. */
  completed(rules: JsonObject, schema: ZodType): Completed;
  /** The rest of a config for a sheet that stands alone, and what that assumes. */
  configFor(value: JsonObject): {
    config: JsonObject;
    assumed: Readonly<Record<"headline" | "advice" | "evidence", string>>;
  };
  write(value: unknown): { columns: string[]; rows: Cell[][] };
}
