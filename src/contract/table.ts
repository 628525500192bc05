export type Cell = string | number | null;

/** What every study returns and every writer takes. `name` is its file's name without the ending. */
export interface Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export type Row = Readonly<Record<string, Cell>>;

/** Six decimals at most, so that every format shows the same number. What isn't finite is left empty. */
export function rounded(cell: Cell): Cell {
  if (typeof cell !== "number") return cell;
  if (!Number.isFinite(cell)) return null;
  return (Math.abs(cell) < 1e9 ? Math.round(cell * 1e6) / 1e6 : cell) + 0;
}

/** `columns` are needed only where there may be no rows. */
export function tableOf(name: string, rows: Iterable<Row>, columns?: readonly string[]): Table {
  let names = columns;
  const cells = Array.from(rows, (row) => (names ??= Object.keys(row)).map((column) => rounded(row[column] ?? null)));
  return { name, columns: names ?? [], rows: cells };
}

export function rowsOf(table: Table): Row[] {
  return table.rows.map((cells) => Object.fromEntries(table.columns.map((column, i) => [column, cells[i]])));
}

type Interval = Readonly<Record<"value" | "low" | "high", number>>;

/** A column with its `_low` and `_high`. */
export function intervalCells(column: string, interval: Interval | undefined): Row {
  return {
    [column]: interval?.value ?? null,
    [`${column}_low`]: interval?.low ?? null,
    [`${column}_high`]: interval?.high ?? null,
  };
}

export function intervalIn(row: Row, column: string): Interval {
  return { value: Number(row[column]), low: Number(row[`${column}_low`]), high: Number(row[`${column}_high`]) };
}
