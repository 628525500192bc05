export type Cell = string | number | null;

/** What every study returns and every writer takes. `name` is its file's name without the ending. */
export interface Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** How many further rows it has, where only the first were kept. */
  readonly moreRows?: number;
}

export type Row = Readonly<Record<string, Cell>>;

/** Six decimals at most, so that every format shows the same number. What isn't finite is left empty. */
export function rounded(cell: Cell): Cell {
  if (typeof cell !== "number") return cell;
  if (!Number.isFinite(cell)) return null;
  return (Math.abs(cell) < 1e9 ? Math.round(cell * 1e6) / 1e6 : cell) + 0;
}

/** The columns that hold a user's own values, which are written exactly since they are named by a config's path. */
const INPUTS = /^(rules|agents)\./;

/** `columns` are needed only where there may be no rows. `inputs` names further columns that aren't rounded. */
export function tableOf(
  name: string,
  rows: Iterable<Row>,
  columns?: readonly string[],
  inputs: readonly string[] = [],
): Table {
  let names = columns;
  let isInput: boolean[] | undefined;
  const cells = Array.from(rows, (row) => {
    const exact = (isInput ??= (names ??= Object.keys(row)).map(
      (column) => INPUTS.test(column) || inputs.includes(column),
    ));
    return (names ?? []).map((column, i) => (exact[i] ? (row[column] ?? null) : rounded(row[column] ?? null)));
  });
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
