import writeExcelFile, { type Cell as SheetCell } from "write-excel-file/node";
import type { Cell, Table } from "../contract/table.js";
import { plainNumber } from "./numbers.js";
import { printable } from "./safe-text.js";

/** Far below what a sheet can hold: a longer one takes more time and memory to write than the games did. */
export const MOST_ROWS = 50_000;

/** A column shows as many decimals as its numbers have, up to four; the cells keep all. More than six mark an input, which is shown whole. */
function formatOf(cells: readonly Cell[]): string {
  const decimals = cells.reduce<number>(
    (most, cell) => Math.max(most, typeof cell === "number" ? (plainNumber(cell).split(".")[1]?.length ?? 0) : 0),
    0,
  );
  return decimals === 0 ? "0" : `0.${"0".repeat(decimals > 6 ? Math.min(decimals, 30) : Math.min(decimals, 4))}`;
}

/** A workbook with a sheet for each table. Text is typed as text, so none is ever taken for a formula or a date. */
export function xlsxOf(tables: readonly Table[]): Promise<Buffer> {
  const sheets = tables.map(({ name, columns, rows }) => {
    const formats = columns.map((_, i) => formatOf(rows.map((row) => row[i])));
    const cellOf = (cell: Cell, i: number): SheetCell =>
      cell === null
        ? null
        : typeof cell === "number"
          ? { type: Number, value: cell, format: formats[i] }
          : { type: String, value: printable(cell), format: "@" };
    const header = columns.map((column): SheetCell => ({ type: String, value: printable(column), fontWeight: "bold" }));
    const width = (column: string, i: number): number =>
      Math.min(50, 3 + Math.max(column.length, ...rows.slice(0, 200).map((row) => String(row[i] ?? "").length)));
    return {
      // Excel keeps this name for itself.
      sheet: name === "history" ? "search history" : name,
      data: [header, ...rows.map((row) => row.map(cellOf))],
      columns: columns.map((column, i) => ({ width: width(column, i) })),
      stickyRowsCount: 1,
    };
  });
  return writeExcelFile(sheets).toBuffer();
}
