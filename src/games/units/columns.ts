// Which column of a sheet has which key of a game's unit schema.
import { split } from "change-case";
import type { z } from "zod";
import { type Sheet, SheetError, type SheetOptions, Trouble } from "../../contract/sheet.js";
import { memoised } from "../../util/memo.js";
import { listOf, quoted, suggestion } from "../../util/text.js";
import { HeadedGrid } from "../lanes/sheet/grid.js";
import { distance, distanceTo, squashed } from "../lanes/sheet/headers.js";
import { chosenIn, headerRow, type Layout } from "../lanes/sheet/layout.js";
import { columnWritten, formulaColumn, plainColumn, type StatColumn } from "../lanes/sheet/stat-columns.js";
import { type Meaning, STAT_WORDS } from "../lanes/sheet/words.js";
import { cellReader, isNumeric, isOptional } from "./cells.js";

export type Shape = Readonly<Record<string, z.ZodType>>;

export interface KeyedLayout extends Layout {
  /** The columns that were found or named, in the order of the schema. */
  readonly stats: ReadonlyMap<string, StatColumn>;
  /** The keys that need a column, and have none. */
  readonly missing: readonly string[];
}

const USUAL_STATS = (Object.keys(STAT_WORDS) as Meaning[]).filter((meaning) => meaning !== "name" && meaning !== "key");
/** A key's own words always come before the usual ones for its stat. */
const BY_USUAL_WORDS = 1e6;

/** The key that has a unit's price. */
export const costKeyAmong = (keys: readonly string[]): string | undefined =>
  keys.find((key) => key === "cost") ?? keys.find((key) => distanceTo("cost", key) !== undefined);

/** For each key: how far a header is from saying it, if it says it at all. 0 is the key itself. */
const distancesOf = memoised((shape: Shape) => {
  const keys = Object.keys(shape).filter((key) => key !== "name");
  return keys.map((key) => {
    const words = { names: split(key).join(" ") };
    const meaning = USUAL_STATS.find((each) => distanceTo(each, key) !== undefined);
    const distanceOf = (header: string): number | undefined => {
      if (squashed(header) === squashed(key)) return 0;
      const own = words.names ? distance(header, words) : undefined;
      if (own !== undefined) return 1 + own;
      const usual = meaning && distanceTo(meaning, header);
      return usual === undefined ? undefined : BY_USUAL_WORDS + usual;
    };
    return { key, distanceOf };
  });
});

export function keyedLayoutOf(sheet: Sheet, options: SheetOptions, shape: Shape): KeyedLayout {
  const known = [...new Set(["name", ...Object.keys(shape)])];
  const unknown = Object.keys(options.columns).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new SheetError(`${sheet.name}: --column: there is no stat ${quoted(unknown)}; ${suggestion(unknown, known)}`);
  const keys = distancesOf(shape);
  const needed = keys.filter(({ key }) => !isOptional(shape[key]));
  const namedIn = (cells: readonly string[]): number =>
    keys.filter(({ key, distanceOf }) =>
      cells.some((cell) =>
        Object.hasOwn(options.columns, key)
          ? squashed(cell).length > 1 && squashed(options.columns[key]).includes(squashed(cell))
          : distanceOf(cell) !== undefined,
      ),
    ).length;
  const grid = new HeadedGrid(sheet, headerRow(sheet, Math.max(needed.length, Math.min(2, keys.length), 1), namedIn));
  const layout = chosenIn(grid, options, (key, written) => {
    const column = columnWritten(grid, written);
    return column === undefined ? formulaColumn(grid, key, written) : plainColumn(grid, column);
  });

  const found = new Map(layout.named);
  const taken = new Set([...layout.ignored, ...[...found.values()].flatMap(({ columns }) => columns)]);
  const hasItsKind = (key: string, column: number): boolean => {
    const filled = layout.rows.filter((row) => grid.text(row, column) !== "");
    const values = filled.map(cellReader(grid, plainColumn(grid, column), shape[key]));
    return 2 * values.filter((value) => value instanceof Trouble && !value.isNumeric).length < filled.length;
  };
  const fitting = keys.flatMap(({ key, distanceOf }) =>
    grid.columns.flatMap((column) => {
      const far = grid.hasHeader(column) ? distanceOf(grid.titles[column]) : undefined;
      return far === undefined ? [] : { key, column, far };
    }),
  );
  for (const { key, column, far } of fitting.sort((a, b) => a.far - b.far)) {
    // A column with the key's very name is meant, so what is wrong in it must be told.
    if (found.has(key) || taken.has(column) || (far > 0 && !hasItsKind(key, column))) continue;
    found.set(key, plainColumn(grid, column));
    taken.add(column);
  }
  const stats = keys.flatMap(({ key }) => {
    const stat = found.get(key);
    return stat ? [[key, stat] as const] : [];
  });
  return { ...layout, stats: new Map(stats), missing: needed.flatMap(({ key }) => (found.has(key) ? [] : key)) };
}

/** For a sheet that has no column for some keys. */
export function lackingKeys({ grid, rows, stats, missing }: KeyedLayout, shape: Shape): SheetError {
  const { sheet, titles } = grid;
  const taken = new Set([...stats.values()].flatMap(({ columns }) => columns));
  const flags = missing.map((key) => {
    const fits = (column: number): boolean =>
      2 *
        rows.map(cellReader(grid, plainColumn(grid, column), shape[key])).filter((value) => value instanceof Trouble)
          .length <
      rows.length;
    const isLabel = (column: number): boolean =>
      distanceTo(isNumeric(shape[key]) ? "key" : "name", titles[column]) !== undefined;
    const column = grid.columns.find((each) => !taken.has(each) && !isLabel(each) && fits(each));
    if (column === undefined) return sheet.flag("column", `${key}=HEADER`);
    taken.add(column);
    return sheet.flag("column", `${key}=${grid.hasHeader(column) ? titles[column] : sheet.letterOf(column)}`);
  });
  return new SheetError(
    [
      `${sheet.name}: we can't tell which column has the game's ${listOf(missing.map(quoted), "or")}.`,
      grid.top < 0
        ? "It has no row of headers, so its columns go by their letters."
        : `Its headers are ${grid.titlesInWords}.`,
      `Name the right ${missing.length > 1 ? "ones" : "one"} by adding to your command, for example: ${flags.join(" ")}`,
    ].join("\n"),
  );
}
