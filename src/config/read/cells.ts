import { InputError } from "../../contract/errors.js";
import { type Cells, SHEET_LIMITS } from "./grid.js";
import { readBytes } from "./text-file.js";

export const readSheetBytes = (file: string): Promise<Buffer> => readBytes(file, SHEET_LIMITS.bytes);

export const isWorkbook = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 4) === "PK\x03\x04";

/** One for each sheet of a workbook, and one for any other file. Neither a grid nor a row ends in empty cells. */
export async function gridsIn(file: string, bytes: Buffer): Promise<Cells[]> {
  const isOldExcel = bytes.subarray(0, 4).equals(Buffer.from([0xd0, 0xcf, 0x11, 0xe0]));
  if (isOldExcel) throw new InputError(`${file}: it is an old .xls file, or has a password; save it as .xlsx or .csv`);
  if (/\.json$/i.test(file)) return [(await import("./rpg-maker.js")).enemiesIn(file, bytes)];
  if (isWorkbook(bytes)) return (await import("./workbook.js")).sheetsOf(file, bytes);
  return [(await import("./csv.js")).csvIn(file, bytes)];
}
