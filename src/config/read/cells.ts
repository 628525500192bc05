import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "../../contract/errors.js";
import { decodeText, readBytes } from "./text-file.js";

/** A table of rules is a few rows; a workbook may unpack to far more than its size. */
const LIMITS = { bytes: 2 ** 20, unpackedBytes: 16 * 2 ** 20, rows: 2000, columns: 200 };

/** One way to read a file as a grid: a sheet of a workbook, or the lines split at one delimiter. */
export interface Cells {
  readonly name: string;
  readonly delimiter?: string;
  readonly rows: readonly (readonly unknown[])[];
}

export async function readCells(file: string): Promise<Cells[]> {
  const bytes = await readBytes(file, LIMITS.bytes);
  const isOldExcel = bytes.subarray(0, 4).equals(Buffer.from([0xd0, 0xcf, 0x11, 0xe0]));
  if (isOldExcel) throw new InputError(`${file}: it is an old .xls file, or has a password; save it as .xlsx or .csv`);
  const grids =
    bytes.toString("latin1", 0, 4) === "PK\x03\x04"
      ? await sheetsOf(file, bytes)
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

async function sheetsOf(file: string, bytes: Buffer): Promise<Cells[]> {
  if (unpackedSize(bytes) > LIMITS.unpackedBytes)
    throw new InputError(`${file}: it unpacks to more than the limit of ${LIMITS.unpackedBytes / 2 ** 20} MB`);
  const { default: readExcelFile } = await import("read-excel-file/node");
  const sheets = await readExcelFile(bytes).catch(() => []);
  if (sheets.length === 0)
    throw new InputError(`${file}: it is damaged, or no .xlsx workbook; save it as .xlsx or .csv`);
  return sheets.map(({ sheet, data }) => ({ name: sheets.length > 1 ? `${file}, sheet ${sheet}` : file, rows: data }));
}

/** As the entries of the zip file's central directory give it. */
function unpackedSize(bytes: Buffer): number {
  let size = 0;
  for (let at = 0; (at = bytes.indexOf("PK\x01\x02", at + 1, "latin1")) >= 0 && at + 28 <= bytes.length;)
    size += bytes.readUInt32LE(at + 24);
  return size;
}
