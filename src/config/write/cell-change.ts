/** A new number for a cell, in a row that the file has. Rows and columns count from 0. */
export interface CellChange {
  readonly row: number;
  readonly column: number;
  readonly value: number;
}

/** The new values by row, and then by column. */
export function byRow(changes: readonly CellChange[]): Map<number, Map<number, number>> {
  const rows = new Map<number, Map<number, number>>();
  for (const { row, column, value } of changes)
    rows.set(row, (rows.get(row) ?? new Map<number, number>()).set(column, value));
  return rows;
}
