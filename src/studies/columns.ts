import type { Row } from "../core/table.js";
import type { Interval } from "../stats/intervals.js";

/** A column with its `_low` and `_high`. */
export function intervalCells(column: string, interval: Interval | undefined): Row {
  return {
    [column]: interval?.value ?? null,
    [`${column}_low`]: interval?.low ?? null,
    [`${column}_high`]: interval?.high ?? null,
  };
}
