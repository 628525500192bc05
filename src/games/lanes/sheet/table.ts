// A sheet's table of units, as far as it can be read without knowing the other rules.
import type { SheetOptions, Sources } from "../../../contract/sheet.js";
import { type JsonObject, mapValues } from "../../../util/json.js";
import { folded } from "../../../util/text.js";
import { type ChartLayout, readChart } from "./chart.js";
import {
  applyFactors,
  elementColumns,
  type FactorColumn,
  FactorReader,
  namesIn,
  namesOf,
  targetOf,
} from "./factors.js";
import type { HeadedGrid } from "./grid.js";
import { nameIn } from "./headers.js";
import { enemyColumns, type Layout } from "./layout.js";
import { Refusal } from "./refusal.js";
import { findStat, FURTHER_STATS, type StatColumn, plainColumn } from "./stat-columns.js";
import { checkCount, typesIn } from "./types.js";
import { itemsIn } from "./where.js";

export interface UnitTable {
  readonly grid: HeadedGrid;
  readonly options: SheetOptions;
  /** With what counts under any battle: hit points, attack, and the factors against types. */
  readonly units: Readonly<Record<string, JsonObject>>;
  /** Of each type. A list of factors has none. */
  readonly rows: ReadonlyMap<string, number>;
  /** The columns that those came from, by key. */
  readonly read: ReadonlyMap<string, Pick<StatColumn, "title" | "columns">>;
  /** The stats that count or not by the other rules, and whatever else the user has named. */
  readonly further: ReadonlyMap<string, StatColumn>;
  /** The columns that may hold elements, and those whose factors go by them. */
  readonly elementColumns: readonly number[];
  readonly byElement: readonly FactorColumn[];
  /** These have no part, whatever the rules. */
  readonly ignored: ReadonlySet<number>;
  readonly rowsLeftOut: readonly string[];
  readonly assumed: readonly string[];
  readonly sources: Sources;
}

export function readTable(layout: Layout, hp: StatColumn, attack: StatColumn, options: SheetOptions): UnitTable {
  const { grid, named } = layout;
  const { types, nameAt, rowsLeftOut, assumed } = typesIn(layout, hp, attack);
  const rows = types.map(({ row }) => row);
  const read = new Map([
    ...(nameAt === undefined ? [] : [["name", plainColumn(grid, nameAt)] as const]),
    ["hp", hp],
    ["attack", attack],
  ]);
  const further = new Map([...named].filter(([key]) => !read.has(key)));
  const ownElements = options.columns.element
    ?.split(grid.find(options.columns.element) === undefined ? /[,+]/ : /$^/)
    .map((title) => grid.named(title.trim(), "--column element"));
  const free = (): number[] => {
    const taken = new Set([
      ...layout.ignored,
      ...(ownElements ?? []),
      ...[...read.values(), ...further.values()].flatMap(({ columns }) => columns),
    ]);
    return grid.columns.filter((column) => !taken.has(column));
  };

  const enemies = enemyColumns(grid, rows, free());
  for (const stat of FURTHER_STATS.filter((each) => !further.has(each))) {
    const among = free().filter((column) => !enemies.includes(column));
    const found = findStat(grid, stat, among, rows);
    // A cost that most types lack is not what they are bought with.
    const isRare = stat === "cost" && 2 * rows.filter((row) => found?.read(row) !== undefined).length < rows.length;
    if (found && !isRare) further.set(stat, found);
  }

  const elementsAt = ownElements ?? elementColumns(grid, rows, free());
  const elements = namesOf(grid.rows.flatMap((row) => elementsAt.flatMap((column) => itemsIn(grid.text(row, column)))));
  const elementsOf = (row: number): string[] =>
    elementsAt
      .flatMap((column) => namesIn(grid.text(row, column), elements))
      .map((name) => elements.get(folded(name)) ?? name);
  const refusal = new Refusal(grid.sheet);
  const factorColumns = new FactorReader(grid, types, elements, elementsOf, refusal).read(
    free().filter((column) => !elementsAt.includes(column)),
  );
  refusal.throwIfAny();

  const units = Object.fromEntries(types.map((type) => [type.name, { hp: type.hp, attack: type.attack, against: {} }]));
  const sources: Sources = new Map();
  const byElement = factorColumns.filter(
    ({ target = "", factors }) => factors.some(({ key }) => key !== "against") || elements.has(folded(target)),
  );
  const rowOrder = new Map<string | undefined, number>(types.map(({ name }, i) => [name, i]));
  const placeOf = ({ target, isTaken }: FactorColumn): number | undefined =>
    isTaken ? undefined : rowOrder.get(target);
  const inRowOrder = factorColumns.toSorted((a, b) => (placeOf(a) ?? 0) - (placeOf(b) ?? 0));
  for (const each of inRowOrder.filter((column) => !byElement.includes(column))) {
    applyFactors(units, each, sources);
    read.set(each.label, plainColumn(grid, each.column));
    // An empty cell is a factor too, which a fix may fill in.
    if (placeOf(each) !== undefined)
      for (const { name, row } of types) sources.set([name, "against", each.target].join("\n"), [row, each.column]);
  }
  for (const [key, stat] of [["hp", hp], ["attack", attack], ...further] as const) {
    const [column] = stat.columns;
    if (stat.title !== grid.titles[column]) continue;
    for (const { name, row } of types) {
      const value = stat.read(row);
      if (typeof value === "string" || (typeof value === "number" && value === grid.sheet.number(row, column)))
        sources.set(`${name}\n${key}`, [row, column]);
    }
  }

  // The column of a type that isn't played changes nothing.
  const absent = namesOf(nameAt === undefined ? [] : grid.rows.map((row) => nameIn(grid.text(row, nameAt))));
  const idle = free().filter(
    (column) =>
      factorColumns.length > 0 &&
      !factorColumns.some((each) => each.column === column) &&
      targetOf(grid.titles[column], absent),
  );
  return {
    grid,
    options,
    units,
    rows: new Map(types.map(({ name, row }) => [name, row])),
    read,
    further,
    elementColumns: elementsAt,
    byElement,
    ignored: new Set([...layout.ignored, ...idle]),
    rowsLeftOut,
    assumed: [...(hp.assumed ? [hp.assumed] : []), ...assumed],
    sources,
  };
}

/** A chart that stands alone is a table of types without stats. */
export function tableOfChart(chart: ChartLayout, { ignored, rows: chosen }: Layout, options: SheetOptions): UnitTable {
  const { grid, names, used } = chart;
  const sources: Sources = new Map();
  const all = readChart(chart, sources, "against");
  const isChosen = new Set(chosen);
  const isNarrowed = chart.rows.size > 0 && Object.keys(options.where).length > 0;
  const kept = new Set(names.filter((name) => !isNarrowed || isChosen.has(chart.rows.get(name) ?? -1)));
  const rows = [...kept].map((name) => chart.rows.get(name) ?? 0);
  checkCount(grid, rows);
  const only = <T>(table: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(table).filter(([name]) => kept.has(name)));
  return {
    grid,
    options,
    units: mapValues(only(all), (against) => ({ against: only(against) })),
    rows: new Map([...chart.rows].filter(([name]) => kept.has(name))),
    read: new Map([...used].map(([key, column]) => [key, plainColumn(grid, column)])),
    further: new Map(),
    elementColumns: [],
    byElement: [],
    ignored,
    rowsLeftOut: [],
    assumed: [chart.assumed],
    sources,
  };
}
