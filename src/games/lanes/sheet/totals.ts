// The rows that sum up a table, and are no unit types.
import type { HeadedGrid } from "./grid.js";
import type { StatColumn } from "./stat-columns.js";
import { MAYBE_TOTALS, TOTALS } from "./words.js";

/** From so many rows on, the last one doesn't have the sum of their stats by chance. */
const MANY = 5;

/** Whether a row has the sum of these others, or their mean as a sheet shows it. */
function sumsUp({ read }: StatColumn, row: number, others: readonly number[], orMean: boolean): boolean {
  const value = read(row);
  const sum = others.map(read).reduce<number>((all, each) => all + (typeof each === "number" ? each : 0), 0);
  if (typeof value !== "number" || others.length < 2) return false;
  return Math.abs(value - sum) < 0.001 || (orMean && Math.abs(value - sum / others.length) <= 0.5);
}

/** `rows` are those with stats, from the top. `stats` begin with the hit points. */
export function withoutTotals(
  grid: HeadedGrid,
  rows: readonly number[],
  stats: readonly StatColumn[],
  nameOf: (row: number) => string,
): number[] {
  const labelOf = (row: number): string => nameOf(row) || (grid.sheet.rows[row].find(Boolean) ?? "");
  const kept = rows.filter((row) => !TOTALS.test(labelOf(row)) || grid.find(nameOf(row)) !== undefined);
  const footer = kept.length - 1 - kept.findLastIndex((row) => !MAYBE_TOTALS.test(labelOf(row)));
  const above = kept.slice(0, kept.length - Math.max(footer, 1));
  const isTotal = (row: number): boolean =>
    footer > 0
      ? sumsUp(stats[0], row, above, false) || stats.every((stat) => sumsUp(stat, row, above, true))
      : above.length >= MANY && stats.every((stat) => sumsUp(stat, row, above, false));
  return [...above, ...kept.slice(above.length).filter((row) => !isTotal(row))];
}
