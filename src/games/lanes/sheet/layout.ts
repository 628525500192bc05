// Where a sheet's table of units is: its header, and its columns of names, hit points and attack.
import { type Sheet, SheetError, type SheetOptions, Trouble } from "../../../contract/sheet.js";
import { folded, quoted, suggestion, isTypo } from "../../../util/text.js";
import { HeadedGrid, isRemark } from "./grid.js";
import { distanceTo, endOfAttack, nameIn, squashed, byDistance } from "./headers.js";
import { diceReader, findStat, isStat, namedColumn, type StatColumn } from "./stat-columns.js";
import { rowsWhere } from "./where.js";

const NEEDED = ["hp", "attack"] as const;
/** A header stands within so many filled rows of the top. */
const MOST_ABOVE = 100;

export interface Layout {
  readonly grid: HeadedGrid;
  readonly where: SheetOptions["where"];
  /** Those that `where` leaves, without remarks. */
  readonly rows: readonly number[];
  /** The columns that the user has ignored by name. */
  readonly ignored: ReadonlySet<number>;
  /** Those that the user has named, by key. */
  readonly named: ReadonlyMap<string, StatColumn>;
  readonly hp?: StatColumn;
  readonly attack?: StatColumn;
}

const isWord = (text: string): boolean => /\p{L}/u.test(text) && !/^\d*[dw]\d/i.test(text);

const isNoNumber = (text: string): boolean => /^0\d|[^\d.,-]/.test(text);

/** How much a row looks like the header: first by what it names, then by how many words it has. */
function likeness(cells: readonly string[], { columns }: SheetOptions): number {
  return NEEDED.filter((key) => {
    const own = Object.hasOwn(columns, key) ? squashed(columns[key]) : undefined;
    return cells.some((cell) =>
      own === undefined
        ? distanceTo(key, cell) !== undefined || (key === "attack" && endOfAttack(cell) === 1)
        : squashed(cell).length > 1 && own.includes(squashed(cell)),
    );
  }).length;
}

/**
 * The first row that names all the `needed` stats; else the first that is about as full as those below it, if it has only
 * words. `namedIn` counts the stats that a row names.
 */
export function headerRow(sheet: Sheet, needed: number, namedIn: (cells: readonly string[]) => number): number {
  const { rows } = sheet;
  const filled = [...rows.keys()].filter((row) => rows[row].filter(Boolean).length > 1).slice(0, MOST_ABOVE);
  const naming = filled.find((row) => namedIn(rows[row]) >= needed && !hasNumbers(rows[row]));
  const sizes = filled.map((row) => rows[row].filter(Boolean).length).sort((a, b) => a - b);
  const full = filled.find(
    (row) =>
      2 * rows[row].filter(Boolean).length > sizes[sizes.length >> 1] &&
      (!isRemark(sheet, row) || namedIn(rows[row]) > 0),
  );
  return naming ?? (full === undefined || (hasNumbers(rows[full]) && namedIn(rows[full]) === 0) ? -1 : full);
}

/** Before its last word. A header may end in numbered columns. */
const hasNumbers = (cells: readonly string[]): boolean =>
  cells.slice(0, Math.max(4, cells.findLastIndex(isWord))).filter((cell) => /^[\d.,]+$/.test(cell)).length > 1;

/** The part of a layout that the user's options decide. `columnOf` reads what was named for a key. */
export function chosenIn(
  grid: HeadedGrid,
  options: SheetOptions,
  columnOf: (key: string, written: string, rows: readonly number[]) => StatColumn | undefined,
): Layout {
  const { sheet } = grid;
  const chosen = rowsWhere(grid, options.where);
  const rows = chosen.filter((row) => !isRemark(sheet, row));
  const ignored = new Set(
    options.ignore
      .filter((title) => title !== "*")
      .flatMap((title) => (grid.find(title) === undefined ? title.split(",") : title))
      .flatMap((title) => {
        const column = grid.named(title.trim(), "--ignore");
        return grid.columns.filter((other) => grid.titles[other] === grid.titles[column]);
      }),
  );
  const named = new Map(
    Object.entries(options.columns).flatMap(([key, written]) => {
      // Names can't be computed.
      if (key === "name") grid.named(written, "--column name");
      const column = columnOf(key, written, rows);
      return column ? [[key, column] as const] : [];
    }),
  );
  return { grid, where: options.where, rows, ignored, named };
}

export function layoutOf(sheet: Sheet, options: SheetOptions): Layout {
  const grid = new HeadedGrid(
    sheet,
    headerRow(sheet, NEEDED.length, (cells) => likeness(cells, options)),
  );
  const chosen = chosenIn(grid, options, (key, written, rows) =>
    key === "element" ? undefined : namedColumn(grid, key, written, rows),
  );
  const { rows, ignored, named } = chosen;
  const taken = new Set([...ignored, ...[...named.values()].flatMap(({ columns }) => columns)]);
  const free = grid.columns.filter((column) => !taken.has(column));
  const enemies = enemyColumns(grid, rows, free);
  const among = (key: string): number[] =>
    free.filter((column) => !enemies.includes(column) || folded(grid.titles[column]) === key);
  const [hp, attack] = NEEDED.map((key) => named.get(key) ?? findStat(grid, key, among(key), rows));
  return { ...chosen, hp, attack };
}

/** Where several headers are the names of rows, they are those of factors, even one such as `Power`. */
export function enemyColumns(grid: HeadedGrid, rows: readonly number[], among: readonly number[]): number[] {
  const names = new Set(rows.flatMap((row) => grid.sheet.rows[row].slice(0, 3).filter(isNoNumber).map(folded)));
  const columns = among.filter(
    (column) =>
      names.has(folded(grid.titles[column])) && rows.every((row) => !isWord(grid.text(row, column).replace(/x/i, ""))),
  );
  return columns.length > 1 ? columns : [];
}

/** The column that names the types, if any does. */
export function nameColumn(
  { grid, named, ignored }: Layout,
  rows: readonly number[],
  taken: ReadonlySet<number>,
): number | undefined {
  const own = named.get("name");
  if (own) return own.columns[0];
  const among = grid.columns.filter((column) => !ignored.has(column) && !taken.has(column));
  const textsIn = (column: number): string[] => rows.map((row) => nameIn(grid.sheet.rows[row][column] ?? ""));
  const isText = (column: number): boolean => 2 * textsIn(column).filter(isWord).length >= rows.length;
  const isFilled = (column: number): boolean => 2 * textsIn(column).filter(Boolean).length >= rows.length;
  const allDiffer = (column: number): boolean => new Set(textsIn(column).map(folded)).size === rows.length;
  const called = (meaning: "name" | "key"): number[] =>
    byDistance(among, (column) => distanceTo(meaning, grid.titles[column]));
  const mostlyDiffer = (column: number): boolean => 2 * new Set(textsIn(column).map(folded)).size > rows.length;
  return (
    called("name").find(isText) ??
    called("key").find((column) => isText(column) && allDiffer(column)) ??
    among.find((column) => isText(column) && allDiffer(column)) ??
    among.find((column) => column < Math.min(...taken) && isText(column) && mostlyDiffer(column)) ??
    [...called("name"), ...called("key")].find(isFilled)
  );
}

/** For a sheet that lacks hit points or an attack. */
export function lacking({ grid, rows, named, hp, attack }: Layout): SheetError {
  const { sheet, titles } = grid;
  if (rows.length === 0)
    return new SheetError(
      `${sheet.name}: it has no rows of units${grid.rows.length > 0 ? " that --where leaves" : ""}`,
    );
  const missing = NEEDED.filter((key) => !{ hp, attack }[key]);
  const typo = [...named.keys()].find((key) => !isStat(key) && isTypo(key, missing));
  if (typo !== undefined)
    return new SheetError(`${sheet.name}: --column: there is no stat ${quoted(typo)}; ${suggestion(typo, missing)}`);
  const taken = [hp, attack].flatMap((stat) => stat?.columns ?? []);
  const valuesIn = (column: number): unknown[] =>
    rows.map(diceReader(grid, column)).filter((value) => value !== undefined);
  const numeric = grid.columns.filter(
    (column) =>
      !taken.includes(column) &&
      2 * valuesIn(column).filter((value) => !(value instanceof Trouble)).length >= rows.length,
  );
  const fitting = (key: "hp" | "attack"): number | undefined =>
    grid.columns.find(
      (column) =>
        distanceTo(key, titles[column]) !== undefined && valuesIn(column).some((value) => !(value instanceof Trouble)),
    );
  const unfit = missing.flatMap((key) => {
    const column = fitting(key);
    const row =
      column === undefined ? undefined : rows.find((each) => diceReader(grid, column)(each) instanceof Trouble);
    if (column === undefined || row === undefined) return [];
    return `${sheet.placeOf(row, column)}: ${quoted(titles[column])} has cells such as ${quoted(grid.text(row, column))}, which is no number.`;
  });
  // A header with one of the stat's words in it makes the likeliest example.
  const examples = new Set<number>();
  const flags = missing.map((key) => {
    const free = numeric.filter((column) => !examples.has(column));
    const hasWord = (column: number): boolean =>
      titles[column].split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).some((word) => distanceTo(key, word) !== undefined);
    const column =
      fitting(key) ??
      free.find(hasWord) ??
      free.find((each) => distanceTo("key", titles[each]) === undefined) ??
      free[0];
    examples.add(column);
    const header = column === undefined ? "HEADER" : grid.hasHeader(column) ? titles[column] : sheet.letterOf(column);
    return sheet.flag("column", `${key}=${header}`);
  });
  const what = missing.map((key) => (key === "hp" ? "the hit points" : "the attack")).join(" or ");
  return new SheetError(
    [
      `${sheet.name}: we can't tell which column has ${what}.`,
      ...unfit,
      grid.top < 0
        ? "It has no row of headers, so its columns go by their letters."
        : `Its headers are ${grid.titlesInWords}.`,
      `Name the right ${missing.length > 1 ? "ones" : "one"} by adding to your command, for example: ${flags.join(" ")}`,
    ].join("\n"),
  );
}
