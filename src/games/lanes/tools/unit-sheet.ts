import { folded, quoted, suggestion } from "../../../util/text.js";
import type { Sheet, SheetRule } from "../../tools/sheet.js";
import { factorAgainst, type LanesRules } from "../rules/schema.js";

const FIXED = ["name", "hp", "attack"];

/** A spreadsheet keeps a name such as "=x" as text by an apostrophe, which a CSV file may still have. */
const nameIn = (cell: string): string => cell.replace(/^'(?=[-+=@])/, "").replace(/\s+/g, " ");

/** A header as people write it: `Fire`, `against fire`, `vs. fire`. */
const enemyIn = (header: string): string => folded(nameIn(header).replace(/^(against|vs\.?|gegen)[\s._]+/i, ""));

/** A row for each type, with the columns name, hp, attack, and one for each enemy type. */
function read(sheet: Sheet): unknown {
  const { rows } = sheet;
  const found = rows.map((cells) => FIXED.filter((column) => cells.some((cell) => folded(cell) === column)));
  const top = found.reduce((best, columns, row) => (columns.length > found[best].length ? row : best), 0);
  const missing = FIXED.filter((column) => !found[top]?.includes(column));
  if (missing.length > 0) {
    const lacks = missing.length < FIXED.length ? `; row ${top + 1} lacks ${missing.join(" and ")}` : "";
    return sheet.error(`expected a header row with the columns name, hp and attack${lacks}`);
  }
  const header = rows[top];
  const [nameAt, hpAt, attackAt] = FIXED.map((column) => header.findIndex((cell) => folded(cell) === column));
  const types = typeRows(sheet, top, nameAt, [hpAt, attackAt]);
  const enemies = enemyColumns(sheet, top, [nameAt, hpAt, attackAt], types);
  const inRowOrder = [...enemies].sort(([a], [b]) => Number(types.get(a)) - Number(types.get(b)));

  const units = [...types].map(([name, row]) => {
    const cell = (column: number, ...path: string[]): number | undefined => {
      sheet.source([name, ...path], row, column);
      return sheet.number(row, column);
    };
    sheet.source([name], row, nameAt);
    const against = inRowOrder.flatMap(([enemy, column]) => {
      const factor = cell(column, "against", enemy);
      return factor === undefined ? [] : [[enemy, factor] as const];
    });
    return [name, { hp: cell(hpAt, "hp"), attack: cell(attackAt, "attack"), against: Object.fromEntries(against) }];
  });
  return Object.fromEntries(units);
}

/** The row of each type. A row with nothing but one text is a heading or a footnote. */
function typeRows(sheet: Sheet, top: number, nameAt: number, statColumns: readonly number[]): Map<string, number> {
  const types = new Map<string, number>();
  const rowsByFolded = new Map<string, number>();
  const headers = new Set(sheet.rows[top].map(enemyIn));
  for (const [row, cells] of sheet.rows.entries()) {
    if (row <= top || cells.every((cell) => cell === "") || cells.join() === sheet.rows[top].join()) continue;
    if (sheet.isFaulty(row, nameAt)) continue;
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

/** The column of each enemy type. Any other is a note, unless it looks like a mistyped type's. */
function enemyColumns(
  sheet: Sheet,
  top: number,
  fixed: readonly number[],
  types: ReadonlyMap<string, number>,
): Map<string, number> {
  const header = sheet.rows[top];
  const enemies = new Map<string, number>();
  const strangers: number[] = [];
  const width = Math.max(header.length, ...[...types.values()].map((row) => sheet.rows[row].length));
  const cellsIn = (column: number): string[] =>
    [...types.values()].map((row) => sheet.rows[row][column] ?? "").filter(Boolean);
  for (let column = 0; column < width; column++) {
    const title = header[column] ?? "";
    if (fixed.includes(column) || sheet.isFaulty(top, column)) continue;
    const enemy = [...types.keys()].find(
      (name) => folded(name) === folded(nameIn(title)) || folded(name) === enemyIn(title),
    );
    if (enemy !== undefined && !enemies.has(enemy)) enemies.set(enemy, column);
    else if (enemy !== undefined || FIXED.includes(folded(title)))
      sheet.error(`the column ${quoted(title)} is there twice`, top, column);
    else if (title !== "" || cellsIn(column).length > 0) strangers.push(column);
  }
  const lacking = [...types.keys()].filter((name) => !enemies.has(name));
  for (const column of strangers) {
    const title = header[column] ?? "";
    const hasNumbers = cellsIn(column).some((cell) => /^[\d.,]+$/.test(cell));
    if (title === "" && hasNumbers && column > Math.max(...fixed)) {
      const row = [...types.values()].find((each) => sheet.rows[each][column]);
      sheet.error(
        "this number is in a column without a header; in a comma-separated file, a decimal comma needs quotes around the number",
        row,
        column,
      );
    } else if (
      title !== "" &&
      hasNumbers &&
      lacking.length > 0 &&
      (enemies.size > 0 || suggestion(title, lacking).endsWith("?"))
    ) {
      sheet.error(
        `${quoted(title)} is no unit type; ${suggestion(title, lacking)} (if it is a note, add an empty column for every type)`,
        top,
        column,
      );
    } else sheet.notice(`the column ${quoted(title)} is no unit type, and is ignored`, top, column);
  }
  return enemies;
}

export const unitSheet: SheetRule = {
  read,
  write(value) {
    const units = Object.entries(value as LanesRules["units"]);
    const names = units.map(([name]) => name);
    const rows = units.map(([name, unit]) => [
      name,
      unit.hp,
      unit.attack,
      ...names.map((enemy) => factorAgainst(unit, enemy)),
    ]);
    return {
      columns: [...FIXED, ...names.map((name) => (FIXED.includes(folded(name)) ? `against ${name}` : name))],
      rows,
    };
  },
};
