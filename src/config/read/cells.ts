import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "../../contract/errors.js";
import type { Cells } from "./grid.js";
import { decodeText, readBytes } from "./text-file.js";

/** A table of rules is a few rows. */
const LIMITS = { bytes: 2 ** 20, rows: 2000, columns: 200 };

export const readSheetBytes = (file: string): Promise<Buffer> => readBytes(file, LIMITS.bytes);

export const isWorkbook = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 4) === "PK\x03\x04";

export async function gridsIn(file: string, bytes: Buffer): Promise<Cells[]> {
  const isOldExcel = bytes.subarray(0, 4).equals(Buffer.from([0xd0, 0xcf, 0x11, 0xe0]));
  if (isOldExcel) throw new InputError(`${file}: it is an old .xls file, or has a password; save it as .xlsx or .csv`);
  const grids = isWorkbook(bytes)
    ? await (await import("./workbook.js")).sheetsOf(file, bytes)
    : splitsOf(file, decodeText(bytes, file));
  return grids.map((grid) => {
    const rows = grid.rows
      .slice(0, 1 + grid.rows.findLastIndex((row) => row.some(isFilled)))
      .map((row) => row.slice(0, 1 + row.findLastIndex(isFilled)));
    if (rows.length <= LIMITS.rows && rows.every(({ length }) => length <= LIMITS.columns)) return { ...grid, rows };
    throw new InputError(
      `${grid.name}: it has more than the limit of ${LIMITS.rows} rows or ${LIMITS.columns} columns`,
    );
  });
}

const isFilled = (cell: unknown): boolean => cell !== null && cell !== "";

function splitsOf(file: string, text: string): Cells[] {
  const failures: string[] = [];
  const splits = [",", ";", "\t", "|"].flatMap((delimiter) => {
    try {
      const rows = parse(text, {
        delimiter,
        relax_column_count: true,
        relax_quotes: true,
        ltrim: delimiter !== "\t",
        record_delimiter: "\n",
      });
      return { name: file, delimiter, rows };
    } catch (error) {
      failures.push(messageOf(error));
      return [];
    }
  });
  if (splits.length === 0) throw new InputError(`${file}: ${failures[0]}`);
  return splits;
}
