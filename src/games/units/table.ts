// The rows of a sheet as the units of a game's own schema.
import { type Sources, Trouble } from "../../contract/sheet.js";
import type { JsonObject } from "../../util/json.js";
import { someOf } from "../../util/text.js";
import { nameColumn } from "../lanes/sheet/layout.js";
import { Refusal } from "../lanes/sheet/refusal.js";
import { rowNames } from "../lanes/sheet/row-names.js";
import { columnAtFault, plainColumn, type StatColumn } from "../lanes/sheet/stat-columns.js";
import { withoutTotals } from "../lanes/sheet/totals.js";
import { checkCount, checkOverflow, distinct, firstTable } from "../lanes/sheet/types.js";
import { cellReader, isNumeric, isOptional } from "./cells.js";
import { costKeyAmong, type KeyedLayout, type Shape } from "./columns.js";

export interface KeyedTable {
  readonly units: Readonly<Record<string, JsonObject>>;
  /** Of each type. */
  readonly rows: ReadonlyMap<string, number>;
  /** By key. */
  readonly read: ReadonlyMap<string, StatColumn>;
  readonly rowsLeftOut: readonly string[];
  readonly assumed: readonly string[];
  readonly sources: Sources;
}

/** Those that have stats, and a cost where the game needs one. */
function rowsWithStats({ grid, rows: all, stats }: KeyedLayout, shape: Shape): number[] {
  const numbers = [...stats].flatMap(([key, stat]) => (isNumeric(shape[key]) ? stat : []));
  const rows = numbers.length > 1 ? firstTable(grid, all, numbers) : all;
  const hasStat = (row: number): boolean =>
    [...stats].some(([key, stat]) => {
      const texts = stat.columns.map((column) => grid.text(row, column));
      if (isNumeric(shape[key])) return stat.columns.some((at, i) => /\d/.test(texts[i]) || grid.sheet.fault(row, at));
      return (
        texts.some(Boolean) && (numbers.length === 0 || !(cellReader(grid, stat, shape[key])(row) instanceof Trouble))
      );
    });
  const costKey = costKeyAmong([...stats.keys()]);
  const cost = costKey === undefined || isOptional(shape[costKey]) ? undefined : stats.get(costKey);
  const mayBeBare = Object.values(shape).every(isOptional);
  return rows.filter((row) => (mayBeBare || hasStat(row)) && (!cost || cost.read(row) !== undefined));
}

export function keyedTableOf(layout: KeyedLayout, shape: Shape): KeyedTable {
  const { grid, stats, ignored } = layout;
  const { sheet } = grid;
  const withStats = rowsWithStats(layout, shape);
  const nameAt = nameColumn(layout, withStats, new Set([...stats.values()].flatMap(({ columns }) => columns)));
  const { nameOf, labelOf, flagWithout, checkName } = rowNames(grid, nameAt);
  const numbers = [...stats].flatMap(([key, stat]) => (isNumeric(shape[key]) ? stat : []));
  const kept = numbers.length > 0 ? withoutTotals(grid, withStats, numbers, nameOf) : withStats;
  const names = distinct(kept.map(nameOf));
  const readers = [...stats].map(([key, stat]) => ({ key, stat, read: cellReader(grid, stat, shape[key]) }));

  const refusal = new Refusal(sheet);
  const sources: Sources = new Map();
  const units = kept.map((row, i): [string, JsonObject] => {
    const name = nameOf(row);
    const byName = flagWithout(row);
    checkName(row, refusal);
    if (!ignored.has(sheet.rows[row].length - 1)) checkOverflow(grid, row, refusal);
    const unit: JsonObject = "name" in shape ? { name: names[i] } : {};
    for (const { key, stat, read } of readers) {
      const value = read(row);
      const [column] = stat.columns;
      if (value instanceof Trouble)
        refusal.add(row, columnAtFault(grid, stat, row), `the ${key} of ${name || "this row"}: ${value.why}`, byName);
      else if (value !== undefined) unit[key] = value;
      if (typeof value === "number" && stat.title === grid.titles[column] && value === sheet.number(row, column))
        sources.set(`${names[i]}\n${key}`, [row, column]);
    }
    return [names[i], unit];
  });
  checkCount(grid, kept, layout.where);
  refusal.throwIfAny();

  const isKept = new Set(kept);
  const renamed = names.filter((name, i) => name !== nameOf(kept[i]));
  const unread = Object.keys(shape).filter((key) => key !== "name" && !stats.has(key));
  return {
    units: Object.fromEntries(units),
    rows: new Map(names.map((name, i) => [name, kept[i]])),
    read: new Map([...(nameAt === undefined ? [] : [["name", plainColumn(grid, nameAt)] as const]), ...stats]),
    rowsLeftOut: layout.rows.flatMap((row) => (isKept.has(row) ? [] : labelOf(row).replace(/^(.{37}).{4,}$/su, "$1…"))),
    assumed: [
      ...(unread.length > 0 ? [`With no column for ${someOf(unread, 5)}, the game's default holds.`] : []),
      ...(renamed.length > 0 ? [`Names that come up again are numbered: ${someOf(renamed, 3)}.`] : []),
    ],
    sources,
  };
}
