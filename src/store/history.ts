import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { parse } from "csv-parse/sync";
import { decodeText, encodingOf } from "../config/read/text-file.js";
import { InputError, fileTrouble, messageOf } from "../contract/errors.js";
import { type Row, type Cell, type Table, rowsOf, intervalCells, intervalIn, tableOf } from "../contract/table.js";
import { type Dialect, DIALECTS, csvLines } from "../output/csv.js";
import { mapValues } from "../util/json.js";
import { writing } from "./files.js";

const COLUMNS = [
  "date",
  "commit",
  "config",
  "variant",
  "subject",
  "measure",
  "value",
  "value_low",
  "value_high",
  "games",
  "verdict",
];
const NUMBERS = ["value", "value_low", "value_high", "games"];

/** The rows of a history, and how it is written; nothing where there is none yet. Any other file is refused. */
export async function readHistory(
  file: string,
): Promise<{ rows: Row[]; dialect: Dialect; isOpenEnded: boolean } | undefined> {
  if (!existsSync(file)) return undefined;
  const bytes = await readFile(file).catch((error: unknown) =>
    Promise.reject(new InputError(`${file}: can't read it: ${fileTrouble(error)}`)),
  );
  const text = decodeText(bytes, file);
  if (text.trim() === "") return undefined;
  const dialect = text.startsWith("date;") ? "excel-semicolon" : bytes.includes("\r\n") ? "excel" : "standard";
  const { delimiter } = DIALECTS[dialect];
  if (!text.startsWith(COLUMNS.join(delimiter)) || encodingOf(bytes, file) !== "utf-8")
    throw new InputError(`${file} is no history of sparring: expected UTF-8, and the columns ${COLUMNS.join(", ")}`);
  try {
    const records = parse<Record<string, string>>(text, {
      delimiter,
      columns: true,
      skip_records_with_empty_values: true,
      relax_column_count: true,
    });
    const rows = records.map((record) =>
      mapValues(record, (cell, column): Cell =>
        NUMBERS.includes(column)
          ? cell === ""
            ? null
            : Number(cell.replace(",", "."))
          : cell.replace(/^'(?=[-+=@])/, ""),
      ),
    );
    return { rows, dialect, isOpenEnded: !text.endsWith("\n") };
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

/** The main figures of a run or a gate. */
function figuresOf(tables: readonly Table[]): Row[] {
  const rowsIn = (name: string): Row[] => tables.filter((table) => table.name === name).flatMap(rowsOf);
  const ofRun = rowsIn("summary").flatMap((row) =>
    ["score", "margin_mean"]
      .filter((measure) => measure in row)
      .map((measure) => ({
        ...row,
        subject: `${row.agent} against ${row.opponent}`,
        measure,
        ...intervalCells("value", intervalIn(row, measure)),
      })),
  );
  const ofGate = rowsIn("checks").map((row) => ({
    ...row,
    subject: row.name,
    value: row.estimate,
    value_low: row.estimate_low,
    value_high: row.estimate_high,
  }));
  return [...ofRun, ...ofGate];
}

export async function appendHistory(
  file: string,
  tables: readonly Table[],
  about: { config: string; commit: string | null },
  usual: Dialect,
): Promise<void> {
  const old = await readHistory(file);
  const dialect = old?.dialect ?? usual;
  const date = new Date().toISOString().replace(/\.\d+/, "");
  const [header, ...lines] = csvLines(
    tableOf(
      "history",
      figuresOf(tables).map((row) => ({ ...row, ...about, date })),
      COLUMNS,
    ),
    dialect,
  );
  await writing(file, async () => {
    await mkdir(dirname(file), { recursive: true });
    await appendFile(file, (!old ? header : old.isOpenEnded ? DIALECTS[dialect].newline : "") + lines.join(""));
  });
}
