// What the rows of a sheet are called, whichever game's units they hold.
import { typeNameTrouble } from "../../../contract/names.js";
import type { HeadedGrid } from "./grid.js";
import { nameIn } from "./headers.js";
import type { Refusal } from "./refusal.js";

interface RowNames {
  readonly nameOf: (row: number) => string;
  /** For a row that was left out, and so may have no name. */
  readonly labelOf: (row: number) => string;
  /** The flag that leaves the row out. */
  readonly flagWithout: (row: number) => readonly [string, string] | undefined;
  readonly checkName: (row: number, refusal: Refusal) => void;
}

/** `nameAt` is the column of names. Without one, rows go by their numbers. */
export function rowNames({ sheet, titles }: HeadedGrid, nameAt: number | undefined): RowNames {
  const nameOf: RowNames["nameOf"] = (row) =>
    nameAt === undefined ? `row ${row + 1}` : nameIn(sheet.rows[row][nameAt] ?? "");
  const flagWithout: RowNames["flagWithout"] = (row) =>
    nameAt === undefined ? undefined : ["where", `${titles[nameAt]}<>${nameOf(row)}`];
  return {
    nameOf,
    flagWithout,
    labelOf: (row) => (nameAt !== undefined && nameOf(row)) || nameIn(sheet.rows[row].find(Boolean) ?? ""),
    checkName(row, refusal) {
      const name = nameOf(row);
      const trouble =
        (nameAt !== undefined && sheet.fault(row, nameAt)) ||
        (name ? typeNameTrouble(name) : "this row needs the name of a unit type");
      if (trouble) refusal.add(row, nameAt, trouble, flagWithout(row));
    },
  };
}
