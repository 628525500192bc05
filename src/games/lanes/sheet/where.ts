// Choosing rows, with the criteria of a spreadsheet's filter: zerg, <>zerg, >0, <=3.
import { SheetError, type SheetOptions, Trouble } from "../../../contract/sheet.js";
import { folded, percentIn, quoted, suggestion } from "../../../util/text.js";
import type { HeadedGrid } from "./grid.js";
import { distanceTo, nameIn } from "./headers.js";
import { diceReader, meanOf } from "./stat-columns.js";

const COMPARISONS: Readonly<Record<string, (value: number, limit: number) => boolean>> = {
  ">": (value, limit) => value > limit,
  ">=": (value, limit) => value >= limit,
  "<": (value, limit) => value < limit,
  "<=": (value, limit) => value <= limit,
};

/** The entries of a cell such as `wild;small` or `['Fire', 'Flying']`. */
export const itemsIn = (text: string): string[] =>
  text
    .split(/[,;/|+&、，]|\s(?:and|und|et|y)\s/)
    .map((item) => nameIn(item.replace(/^[\s["']+|[\s\]"']+$/g, "")))
    .filter(Boolean);

function testOf(grid: HeadedGrid, title: string, criteria: readonly string[]): (row: number) => boolean {
  const { sheet, rows } = grid;
  const column = grid.named(title, "--where");
  const plain = diceReader(grid, column);
  const number: typeof plain = (row) => percentIn(grid.text(row, column)) ?? plain(row);
  // A name such as `Fire/Ice` is no list.
  const hasLists = distanceTo("name", grid.titles[column]) === undefined;
  const textsIn = (row: number): string[] => {
    const text = nameIn(sheet.rows[row][column] ?? "");
    return hasLists ? [text, ...itemsIn(text)] : [text];
  };
  const refusal = (why: string): SheetError => new SheetError(`${sheet.name}: --where ${grid.titles[column]}: ${why}`);
  const hasValue = (value: string): ((row: number) => boolean) => {
    const wanted = folded(value);
    const test = (row: number): boolean =>
      textsIn(row).some((text) => folded(text) === wanted) || number(row) === Number(value || NaN);
    if (rows.some(test)) return test;
    throw refusal(
      `no row has ${quoted(value)} there; ${suggestion(value, [...new Set(rows.flatMap(textsIn))].filter(Boolean))}`,
    );
  };

  const any: ((row: number) => boolean)[] = [];
  const all: ((row: number) => boolean)[] = [];
  // A value may have a comma, or be a list.
  const apart = criteria.flatMap((criterion) => {
    const [, not, value] = /^(<>|)(.*)$/s.exec(criterion) ?? [];
    return rows.some((row) => folded(textsIn(row)[0]) === folded(value))
      ? criterion
      : value.split(",").map((each) => not + each);
  });
  for (const criterion of apart) {
    const [, operator, value] = /^(<>|[<>]=?|)(.*)$/s.exec(criterion) ?? [];
    const limit = percentIn(value.trim()) ?? sheet.parse(value.trim());
    if (operator === "") any.push(hasValue(value));
    else if (operator === "<>") {
      const test = hasValue(value);
      all.push((row) => !test(row));
    } else if (limit instanceof Trouble) throw refusal(limit.why);
    else {
      all.push((row) => {
        const cell = meanOf(number(row));
        return typeof cell === "number" && COMPARISONS[operator](cell, limit);
      });
    }
  }
  return (row) => (any.length === 0 || any.some((test) => test(row))) && all.every((test) => test(row));
}

export function rowsWhere(grid: HeadedGrid, where: SheetOptions["where"]): number[] {
  const tests = Object.entries(where).map(([title, criteria]) => testOf(grid, title, criteria));
  return grid.rows.filter((row) => tests.every((test) => test(row)));
}

/** The commonest value of a column that at most so many rows have, as a criterion. */
function byValue(grid: HeadedGrid, column: number, rows: readonly number[], most: number): string[] {
  const counts = new Map<string, number>();
  for (const row of rows) counts.set(grid.text(row, column), (counts.get(grid.text(row, column)) ?? 0) + 1);
  const fitting = [...counts].filter(([value, count]) => count > 1 && count <= most && /^[^,<>]+$/.test(value));
  return fitting
    .sort((a, b) => b[1] - a[1])
    .slice(0, 1)
    .map(([value]) => value);
}

/** A bound that at most so many of a column's numbers are below. */
function byBound(grid: HeadedGrid, column: number, rows: readonly number[], most: number): string[] {
  const numbers = rows.map(diceReader(grid, column)).filter((value) => typeof value === "number");
  return numbers.length > most ? [`<${numbers.sort((a, b) => a - b)[most]}`] : [];
}

/** What to give `--where` to keep from 2 to `most` of these rows, and as many as it can. Values read better than bounds. */
export function narrowing(
  grid: HeadedGrid,
  rows: readonly number[],
  most: number,
  where: SheetOptions["where"],
): string | undefined {
  // A further value for one of these would keep more rows.
  const filtered = Object.keys(where).map((title) => grid.find(title));
  for (const criteriaOf of [byValue, byBound]) {
    const [best] = grid.columns
      .slice(0, 50)
      .filter((column) => criteriaOf === byBound || !filtered.includes(column))
      .flatMap((column) =>
        criteriaOf(grid, column, rows, most).map((criterion) => ({
          text: `${grid.titles[column]}${criteriaOf === byValue ? "=" : ""}${criterion}`,
          // A value also keeps the rows that have it in a list.
          count: keptBy(grid, column, criterion, rows),
        })),
      )
      .filter(({ count }) => count > 1 && count <= most)
      .sort((a, b) => b.count - a.count);
    if (best) return best.text;
  }
  return undefined;
}

function keptBy(grid: HeadedGrid, column: number, criterion: string, rows: readonly number[]): number {
  try {
    return rows.filter(testOf(grid, grid.titles[column], [criterion])).length;
  } catch (error) {
    if (error instanceof SheetError) return 0;
    throw error;
  }
}
