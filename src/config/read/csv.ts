import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../../contract/errors.js";
import { type Cells, checkSize, withoutEmptyEnd } from "./grid.js";
import { separatorOf } from "./separator.js";
import { decodeText, OF_SHEETS } from "./text-file.js";

/** A first line that names the separator. Excel doesn't show it, so it is no row. */
export const SEPARATOR_LINE = /^ *"?sep=([,;\t|])"? *(?:\r\n?|\n)/i;

export function csvIn(file: string, bytes: Buffer): Cells {
  const text = decodeText(bytes, file, OF_SHEETS);
  const [line, delimiter] = SEPARATOR_LINE.exec(text) ?? ["", separatorOf(text)];
  // A spreadsheet may save a million empty rows below its table.
  let end = text.length;
  while (end > 0 && [delimiter, "\n", " "].includes(text[end - 1])) end--;
  const { rows, widths } = rowsOf(file, text.slice(line.length, end), delimiter);
  return { name: file, delimiter, widths, rows: rows.slice(0, 1 + rows.findLastIndex((row) => row.length > 0)) };
}

/** Not by Papa Parse, which sees no quoted cell after a space. */
function rowsOf(file: string, text: string, delimiter: string): { rows: string[][]; widths: number[] } {
  const rows: string[][] = [];
  const widths: number[] = [];
  const unclosed = (): InputError =>
    new InputError(`${file}, row ${rows.length + 1}: a cell begins with a quote (") that is never closed`);
  const add = ({ record, raw }: { record: string[]; raw: string }): undefined => {
    // The quote that opens a later cell may seem to close it, which leaves the first one in the text.
    if (record.some((cell) => cell.startsWith('"') && cell.includes("\n")) && !raw.includes('"""')) throw unclosed();
    const row = withoutEmptyEnd(record);
    widths.push(record.length);
    checkSize(file, { rows: rows.push(row), columns: row.length });
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      raw: true,
      // Its types don't know what `raw` does to a record.
      on_record: (record: unknown) => add(record as Parameters<typeof add>[0]),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === "CSV_QUOTE_NOT_CLOSED"
      ? unclosed()
      : new InputError(`${file}, row ${rows.length + 1}: its quotes (") don't enclose whole cells`);
  }
  return { rows, widths };
}
