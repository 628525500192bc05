import type { JsonObject } from "../../../util/json.js";
import { folded } from "../../../util/text.js";
import type { Sheet } from "../../tools/sheet.js";
import { enemyIn, nameIn } from "./headers.js";
import { isRemark, type Layout } from "./table.js";

// A type chart with no stats: a matrix, or a list of attacker, defender and factor.

/** The header of a matrix names at least two of the types that the column before those names has below it. */
export function matrixIn({ rows }: Sheet): Layout | undefined {
  for (const [top, header] of rows.slice(0, 50).entries()) {
    for (const nameAt of [0, 1, 2]) {
      const names = new Set(rows.slice(top + 1).map((cells) => folded(nameIn(cells[nameAt] ?? ""))));
      const named = header.slice(nameAt + 1).filter((title) => /\p{L}/u.test(title) && names.has(enemyIn(title)));
      if (named.length >= 2 && named.length >= header.filter(Boolean).length / 2) return { top, basic: [nameAt] };
    }
  }
  return undefined;
}

export function readList(sheet: Sheet): JsonObject | undefined {
  const filled = [...sheet.rows.keys()].filter(
    (row) => sheet.rows[row].filter(Boolean).length > 1 && !isRemark(sheet, row, []),
  );
  const at = sheet.rows[filled[0]]?.findIndex(Boolean);
  const isName = (text = ""): boolean => /\p{L}/u.test(text) && !/^[x×]?[\d.,]+[x×%]?$/i.test(text);
  const isEntry = (row: number): boolean =>
    sheet.rows[row].length === at + 3 && isName(sheet.rows[row][at]) && isName(sheet.rows[row][at + 1]);
  const entries = filled.slice(Number(isName(sheet.rows[filled[0]]?.[at + 2])));
  const attackers = new Set(entries.map((row) => folded(sheet.rows[row][at] ?? "")));
  if (!entries.every(isEntry) || !entries.some((row) => attackers.has(folded(sheet.rows[row][at + 1]))))
    return undefined;

  const names = new Map<string, string>();
  const units = new Map<string, { against: Record<string, number> }>();
  const nameAt = (row: number, column: number): string => {
    const name = nameIn(sheet.rows[row][column]);
    if (!names.has(folded(name))) {
      names.set(folded(name), name);
      units.set(name, { against: {} });
      sheet.source([name], row, column);
    }
    return names.get(folded(name)) as string;
  };
  for (const row of entries) nameAt(row, at);
  for (const row of entries) {
    const [attacker, defender] = [nameAt(row, at), nameAt(row, at + 1)];
    const { against } = units.get(attacker) as { against: Record<string, number> };
    if (Object.hasOwn(against, defender)) sheet.error(`${attacker} against ${defender} is there twice`, row, at);
    sheet.source([attacker, "against", defender], row, at + 2);
    against[defender] = sheet.number(row, at + 2, true) ?? 1;
  }
  return Object.fromEntries(units);
}
