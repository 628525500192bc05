/** One way to read a file as a grid: a sheet of a workbook, or the lines split at one delimiter. */
export interface Cells {
  readonly name: string;
  /** Of a sheet. */
  readonly title?: string;
  readonly delimiter?: string;
  /** A hidden sheet counts only where no visible one has the table. */
  readonly hidden?: boolean;
  readonly rows: readonly (readonly unknown[])[];
}

/** Stands for a formula that was saved without its result. */
export const UNCALCULATED = "#FORMULA?";

/** Why a cell has no value, where the spreadsheet itself says so, as in `#DIV/0!`, `#N/A` or `#WERT!`. */
export function faultIn(text: string): string | undefined {
  if (text === UNCALCULATED)
    return "its formula was saved without a result; open the file in a spreadsheet program, and save it again";
  return /^#(\p{Lu}[\p{Lu}/0]*[!?]|N\/A|NV)$/u.test(text)
    ? `it shows the error ${text}; mend its formula, or type the value`
    : undefined;
}
