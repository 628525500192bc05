import type { JsonObject } from "../../../util/json.js";
import { folded, quoted, suggestion } from "../../../util/text.js";
import type { Sheet } from "../../tools/sheet.js";
import { FURTHER, type FurtherColumn, twinsInWords } from "./further.js";
import { BASIC, enemyIn, keyOf, nameIn } from "./headers.js";

/** Where a sheet's header is, and its columns of name, hp and attack. A chart has only the first. */
export interface Layout {
  readonly top: number;
  readonly basic: readonly number[];
}

/** A row for each type, with its stats, and a column for each enemy type. */
export function readTable(sheet: Sheet, { top, basic }: Layout, own: Readonly<Record<string, string>>): JsonObject {
  const [nameAt, ...statsAt] = basic;
  const types = typeRows(sheet, top, nameAt, statsAt);
  const { enemies, further } = otherColumns(sheet, { top, basic }, types, own);
  const inRowOrder = [...enemies].sort(([a], [b]) => Number(types.get(a)) - Number(types.get(b)));

  const units = [...types].map(([name, row]) => {
    const cell = (column: number, ...path: string[]): number | undefined => {
      sheet.source([name, ...path], row, column);
      if (path.length === 1 && !sheet.rows[row][column])
        sheet.error(`${name}.${path[0]}: missing; expected a number`, row, column);
      return sheet.number(row, column, path.length > 1);
    };
    sheet.source([name], row, nameAt);
    const against = inRowOrder.flatMap(([enemy, column]) => {
      const factor = cell(column, "against", enemy);
      return factor === undefined ? [] : [[enemy, factor] as const];
    });
    const stats = statsAt
      .map((column, i) => [BASIC[i + 1], cell(column, BASIC[i + 1])] as const)
      .filter(([, value]) => value !== undefined);
    return [name, { ...Object.fromEntries(stats), against: Object.fromEntries(against) }] as const;
  });
  const columns = [...further].map(([column, typo]): FurtherColumn => {
    const title = sheet.rows[top][column];
    const key = keyOf(title, own);
    const cells = [...types].flatMap(([name, row]) => {
      const number = sheet.peek(row, column);
      if (key) sheet.source([name, key], row, column);
      return number === undefined
        ? []
        : [[name, { text: sheet.rows[row][column], number, place: sheet.placeOf(row, column) }] as const];
    });
    return { title, key, typo, cells: new Map(cells) };
  });
  return { ...Object.fromEntries(units), ...(columns.length > 0 && { [FURTHER]: columns }) };
}

/** A row that begins with # is a remark, unless that is an error value, or it has numbers where they belong. */
export function isRemark(sheet: Sheet, row: number, numbersAt: readonly number[]): boolean {
  const cells = sheet.rows[row];
  const first = cells.findIndex(Boolean);
  if (!cells[first].startsWith("#") || /^#(\p{Lu}[\p{Lu}/0]*[!?]|N\/A|NV)$/u.test(cells[first])) return false;
  const isNumber = (column: number): boolean => typeof sheet.peek(row, column) === "number";
  return !(numbersAt.length > 0 ? numbersAt.every(isNumber) : cells.some((_, column) => isNumber(column)));
}

/** The row of each type. A row with nothing but one text is a heading or a footnote. */
function typeRows(sheet: Sheet, top: number, nameAt: number, statColumns: readonly number[]): Map<string, number> {
  const types = new Map<string, number>();
  const rowsByFolded = new Map<string, number>();
  const headers = new Set(sheet.rows[top].map(enemyIn));
  for (const [row, cells] of sheet.rows.entries()) {
    if (row <= top || cells.every((cell) => cell === "") || cells.join() === sheet.rows[top].join()) continue;
    if (isRemark(sheet, row, statColumns) || sheet.isFaulty(row, nameAt)) continue;
    const name = nameIn(cells[nameAt] ?? "");
    const isHeader = headers.has(folded(name));
    const twin = rowsByFolded.get(folded(name));
    if (
      statColumns.every((column) => !cells[column]) &&
      cells.filter(Boolean).length === 1 &&
      (name === "" || !isHeader)
    ) {
      sheet.notice(
        `${quoted(cells.find(Boolean))} stands alone in its row, and is taken as a note`,
        row,
        cells.findIndex(Boolean),
      );
    } else if (name === "" || name === "__proto__") sheet.error("this row needs the name of a unit type", row, nameAt);
    else if (/^(total|sum|summe|gesamt|average|mittelwert):?$/i.test(name) && !isHeader) {
      sheet.error(
        `${quoted(name)} looks like a row of totals; delete it, or if it is a unit type, give it a column too`,
        row,
        nameAt,
      );
    } else if (twin) sheet.error(`${quoted(name)} is there twice; see row ${twin + 1}`, row, nameAt);
    else {
      types.set(name, row);
      rowsByFolded.set(folded(name), row);
    }
  }
  return types;
}

/** The column of each enemy type. Any other is a further one, and may be a mistyped type's. */
function otherColumns(
  sheet: Sheet,
  { top, basic }: Layout,
  types: ReadonlyMap<string, number>,
  own: Readonly<Record<string, string>>,
): { enemies: Map<string, number>; further: Map<number, string | undefined> } {
  const header = sheet.rows[top];
  const enemies = new Map<string, number>();
  const strangers: number[] = [];
  const width = Math.max(header.length, ...[...types.values()].map((row) => sheet.rows[row].length));
  const cellsIn = (column: number): string[] =>
    [...types.values()].map((row) => sheet.rows[row][column] ?? "").filter(Boolean);
  const basicTitles = basic.map((column) => header[column] ?? "");
  for (let column = 0; column < width; column++) {
    const title = header[column] ?? "";
    if (basic.includes(column) || sheet.isFaulty(top, column)) continue;
    const enemy = [...types.keys()].find(
      (name) => folded(name) === folded(nameIn(title)) || folded(name) === enemyIn(title),
    );
    const key = keyOf(title, own) ?? "";
    // Our own word for a stat wins over any other, and so does the first column of names.
    const rival =
      BASIC.indexOf(key) > 0 && folded(basicTitles[BASIC.indexOf(key)] ?? key) !== key
        ? basicTitles[BASIC.indexOf(key)]
        : undefined;
    if (enemy !== undefined && !enemies.has(enemy)) enemies.set(enemy, column);
    else if (enemy !== undefined || (title !== "" && basicTitles.some((other) => folded(other) === folded(title))))
      sheet.error(`the column ${quoted(title)} is there twice`, top, column);
    else if (rival) sheet.error(twinsInWords(key, rival, title), top, column);
    else if (title !== "" || cellsIn(column).length > 0) strangers.push(column);
  }
  const lacking = [...types.keys()].filter((name) => !enemies.has(name));
  const further = new Map<number, string | undefined>();
  for (const column of strangers) {
    const title = header[column] ?? "";
    const hasNumbers = cellsIn(column).some((cell) => /^[\d.,]+$/.test(cell));
    const mayBeTypo =
      hasNumbers &&
      lacking.length > 0 &&
      !keyOf(title, own) &&
      (enemies.size > 0 || suggestion(title, lacking).endsWith("?"));
    if (title === "" && hasNumbers && column > Math.max(...basic)) {
      const row = [...types.values()].find((each) => sheet.rows[each][column]);
      sheet.error(
        "this number is in a column without a header; in a comma-separated file, a decimal comma needs quotes around the number",
        row,
        column,
      );
    } else if (title === "") sheet.notice("this column has no header, and is ignored", top, column);
    else {
      const typo = `${sheet.placeOf(top, column)}: ${quoted(title)} is no unit type; ${suggestion(title, lacking)} (if it is a note, add an empty column for every type)`;
      further.set(column, mayBeTypo ? typo : undefined);
    }
  }
  return { enemies, further };
}
