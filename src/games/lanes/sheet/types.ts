// Which rows of a sheet are unit types, and what they are called.
import { type Read, SheetError, type SheetOptions, Trouble } from "../../../contract/sheet.js";
import { folded, grouped, someOf } from "../../../util/text.js";
import { MAX_TYPES } from "../rules/limits.js";
import { type HeadedGrid, isRemark } from "./grid.js";
import { distanceTo } from "./headers.js";
import { type Layout, nameColumn } from "./layout.js";
import { Refusal } from "./refusal.js";
import { rowNames } from "./row-names.js";
import { columnAtFault, type StatColumn } from "./stat-columns.js";
import { withoutTotals } from "./totals.js";
import { narrowing } from "./where.js";

export interface TypeRow {
  readonly name: string;
  readonly row: number;
  readonly hp: number;
  readonly attack: number | string;
}

export interface Types {
  readonly types: readonly TypeRow[];
  readonly nameAt: number | undefined;
  readonly rowsLeftOut: readonly string[];
  readonly assumed: readonly string[];
}

const LEAST_HP = 0.001;

/** Below a row that heads another table, the columns mean something else. */
export function firstTable(
  { sheet }: HeadedGrid,
  rows: readonly number[],
  stats: readonly StatColumn[],
): readonly number[] {
  const columns = stats.map((stat) => stat.columns[0]);
  const hasNumber = (row: number): boolean => sheet.rows[row].some((cell) => /^[\d.,]+$/.test(cell));
  const isHeader = (row: number): boolean => {
    if (hasNumber(row)) return false;
    const texts = columns.map((column) => sheet.rows[row][column] ?? "");
    // A spell with words for its stats has neither a gap above it nor a header's word for a name.
    const isSetOff =
      sheet.rows[row - 1].filter(Boolean).length < 2 ||
      sheet.rows[row].some((cell) => distanceTo("name", cell) !== undefined);
    return isSetOff && texts.every((text) => /^\p{L}{2}/u.test(text)) && texts[0] !== texts[1];
  };
  const first = rows.findIndex(hasNumber);
  const end = rows.findIndex((row, i) => i > first && isHeader(row));
  return end < 0 ? rows : rows.slice(0, end);
}

/** `thug`, `thug 2` and so on, each unlike all others. */
export function distinct(names: readonly string[]): string[] {
  const written = new Set(names.map(folded));
  const next = new Map<string, number>();
  return names.map((name) => {
    let count = next.get(folded(name)) ?? 1;
    if (count > 1) while (written.has(folded(`${name} ${count}`))) count++;
    next.set(folded(name), count + 1);
    return count > 1 ? `${name} ${count}` : name;
  });
}

/** A number that an unquoted decimal comma has pushed past the last column. */
export function checkOverflow(grid: HeadedGrid, row: number, refusal: Refusal): void {
  const { sheet, top } = grid;
  const cells = sheet.rows[row];
  if (
    top < 0 ||
    !sheet.isLonger(row, top) ||
    !cells.some((cell, i) => /^\d+$/.test(cell) && /^-?\d+$/.test(cells[i - 1] ?? ""))
  )
    return;
  const last = cells.length - 1;
  if (grid.hasHeader(last) || typeof sheet.number(row, last) !== "number") return;
  const why =
    "this number is in a column without a header; in a comma-separated file, a decimal comma needs quotes around the number";
  refusal.add(row, last, why, ["ignore", grid.titles[last]]);
}

/** `isSlip` is whether an empty cell must have been forgotten. */
function troubleWith(key: "hp" | "attack", value: Read<number | string>, isSlip: boolean): string | undefined {
  if (value === undefined) return isSlip ? "it is empty" : undefined;
  if (value instanceof Trouble) return value.why;
  const isTiny = key === "hp" && typeof value === "number" && value < LEAST_HP;
  return isTiny ? `expected at least ${LEAST_HP}, found ${value}` : undefined;
}

/** A flag that keeps the rows with a proper value, if that leaves this one out. */
function filterWithout(
  grid: HeadedGrid,
  key: "hp" | "attack",
  { title, columns }: StatColumn,
  row: number,
): readonly [string, string] | undefined {
  if (title !== grid.titles[columns[0]]) return undefined;
  const cell = grid.sheet.number(row, columns[0]);
  return typeof cell === "number" && cell >= 0 ? undefined : ["where", title + (key === "hp" ? ">0" : ">=0")];
}

export function typesIn(layout: Layout, hp: StatColumn, attack: StatColumn): Types {
  const { grid, ignored } = layout;
  const { sheet } = grid;
  const columns = [...hp.columns, ...attack.columns];
  const all = layout.rows.filter((row) => !isRemark(sheet, row, hp.columns));
  const rows = new Set(firstTable(grid, all, [hp, attack]));
  const isBlank = (stat: StatColumn, row: number): boolean => {
    const value = stat.read(row);
    const isText =
      value instanceof Trouble && !value.isNumeric && !stat.columns.some((column) => /\d/.test(grid.text(row, column)));
    return !value || isText;
  };
  const withStats = [...rows].filter((row) => !isBlank(hp, row) || !isBlank(attack, row));
  // One such row is a slip. Several are a kind of their own, such as spells that do damage.
  const lifeless = new Set(withStats.filter((row) => !hp.read(row)));
  const isEmpty = (stat: StatColumn, row: number): boolean => stat.columns.every((column) => !sheet.rows[row][column]);
  const living = withStats.filter((row) => !lifeless.has(row) || (lifeless.size === 1 && isEmpty(hp, row)));
  const nameAt = nameColumn(layout, living, new Set(columns));
  const { nameOf, labelOf, flagWithout, checkName } = rowNames(grid, nameAt);
  const kept = withoutTotals(grid, living, [hp, attack], nameOf);
  const unarmed = kept.filter((row) => attack.read(row) === undefined);

  const refusal = new Refusal(sheet);
  for (const row of kept) {
    const name = nameOf(row);
    const byName = flagWithout(row);
    checkName(row, refusal);
    for (const [key, stat] of [
      ["hp", hp],
      ["attack", attack],
    ] as const) {
      const isSlip = isEmpty(stat, row) && (key === "hp" || unarmed.length === 1);
      const why = troubleWith(key, stat.read(row), isSlip);
      if (why === undefined) continue;
      const flag = filterWithout(grid, key, stat, row) ?? byName;
      refusal.add(row, columnAtFault(grid, stat, row), `the ${key} of ${name || "this row"}: ${why}`, flag);
    }
    if (!ignored.has(sheet.rows[row].length - 1)) checkOverflow(grid, row, refusal);
  }
  checkCount(grid, kept, layout.where);
  refusal.throwIfAny();

  const names = distinct(kept.map(nameOf));
  const isKept = new Set(kept);
  const renamed = names.filter((name, i) => name !== nameOf(kept[i]));
  return {
    types: kept.map((row, i) => ({
      name: names[i],
      row,
      hp: Number(hp.read(row)),
      attack: (attack.read(row) ?? 0) as number | string,
    })),
    nameAt,
    rowsLeftOut: all.filter((row) => !isKept.has(row)).map((row) => labelOf(row).replace(/^(.{37}).{4,}$/su, "$1…")),
    assumed: [
      ...(unarmed.length > 0
        ? [`With nothing under ${attack.title}, ${someOf(unarmed.map(nameOf), 5)} can't strike.`]
        : []),
      ...(renamed.length > 0 ? [`Names that come up again are numbered: ${someOf(renamed, 3)}.`] : []),
    ],
  };
}

export function checkCount(grid: HeadedGrid, rows: readonly number[], where: SheetOptions["where"] = {}): void {
  const { sheet } = grid;
  if (rows.length < 2)
    throw new SheetError(
      `${sheet.name}: a game needs at least 2 unit types, and ${rows.length === 0 ? "no row" : "only one row"} has the stats of one`,
    );
  if (rows.length <= MAX_TYPES) return;
  const example = narrowing(grid, rows, MAX_TYPES, where) ?? "HEADER=VALUE";
  throw new SheetError(
    `${sheet.name}: its ${grouped(rows.length)} unit types are more than the limit of ${grouped(MAX_TYPES)}. Choose some by adding to your command, for example: ${sheet.flag("where", example)}`,
  );
}
