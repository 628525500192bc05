// A chart of factors: a matrix, or a list of attacker, defender and factor.
import { typeNameTrouble } from "../../../contract/names.js";
import { type Sheet, type Sources, Trouble } from "../../../contract/sheet.js";
import { folded, quoted, suggestion, isTypo } from "../../../util/text.js";
import { areFactors, factorIn, namesOf, targetOf } from "./factors.js";
import { HeadedGrid, isRemark } from "./grid.js";
import { nameIn } from "./headers.js";
import { Refusal } from "./refusal.js";
import { ATTACKING, DEALING, DEFENDING, TAKING, TOTALS } from "./words.js";

/** One cell of a chart, which may be empty. */
interface Entry {
  readonly attacker: string;
  readonly defender: string;
  readonly row: number;
  readonly column: number;
}

/** Where a sheet has a chart. Its cells are still to be read. */
export interface ChartLayout {
  readonly grid: HeadedGrid;
  /** In the order of the sheet. */
  readonly names: readonly string[];
  readonly entries: readonly Entry[];
  /** The row of each name in a matrix. */
  readonly rows: ReadonlyMap<string, number>;
  /** The columns that it is made of, by what they hold. */
  readonly used: ReadonlyMap<string, number>;
  /** The names that have a column of their own. */
  readonly headed: readonly string[];
  readonly assumed: string;
}

const MOST_ABOVE = 50;

const isName = (text = ""): boolean => /\p{L}/u.test(text) && !/^[x×]?[\d.,]+[x×%]?$/i.test(text);

const filledRows = (sheet: Sheet): number[] =>
  [...sheet.rows.keys()].filter((row) => sheet.rows[row].filter(Boolean).length > 1 && !isRemark(sheet, row));

/** By its corner, such as `Defending \ Attacking` or `Attack → Defence ↓`, or by a lone word above its columns. */
function doRowsDefend({ rows }: Sheet, top: number, nameAt: number): boolean {
  const corner = rows[top].slice(0, nameAt + 1).join(" ");
  const [, down] = /(\p{L}+)\s*[↓⬇▼]/u.exec(corner) ?? /[↓⬇▼]\s*(\p{L}+)/u.exec(corner) ?? [];
  const [, across] = /(\p{L}+)\s*[→➡▶]/u.exec(corner) ?? [];
  const above = (rows[top - 1] ?? []).slice(nameAt + 1).filter(Boolean);
  const first = (text: string, pattern: RegExp): number => pattern.exec(text)?.index ?? Infinity;
  const defends = (text: string): boolean => first(text, DEFENDING) < first(text, ATTACKING);
  const attacks = (text: string): boolean => first(text, ATTACKING) < first(text, DEFENDING);
  if (down !== undefined && !/^\s*[↓⬇▼]/.test(corner)) return defends(down);
  if (across !== undefined && !/^\s*[↓⬇▼]/.test(corner)) return attacks(across);
  return defends(corner) || (!attacks(corner) && above.length === 1 && attacks(above[0]));
}

function matrixAt(sheet: Sheet, top: number, nameAt: number, isSquare: boolean): ChartLayout | undefined {
  const grid = new HeadedGrid(sheet, top);
  const headers = new Set(grid.titles.map((title) => folded(title.replace(DEALING, "").replace(TAKING, ""))));
  const isEntry = (row: number): boolean => {
    const name = sheet.rows[row][nameAt];
    if (!name || isRemark(sheet, row)) return false;
    return headers.has(folded(name)) || (sheet.rows[row].length > nameAt + 1 && !TOTALS.test(name));
  };
  const rows = grid.rows.filter(isEntry);
  const names = rows.map((row) => nameIn(sheet.rows[row][nameAt]));
  const known = namesOf(names);
  const titled = grid.columns.filter(
    (column) => column > nameAt && grid.hasHeader(column) && isName(grid.titles[column]),
  );
  const targets = titled.flatMap((column) => {
    const stranger =
      !isSquare && areFactors(grid, rows, column) ? { name: grid.titles[column], isTaken: false } : undefined;
    const target = targetOf(grid.titles[column], known) ?? stranger;
    return target ? { ...target, column } : [];
  });
  if (targets.length < 2 || 2 * targets.length < titled.length || 2 * names.filter(isName).length < names.length)
    return undefined;
  const rowsDefend = targets.every(({ isTaken }) => isTaken) || doRowsDefend(sheet, top, nameAt);
  return {
    grid,
    names: [...names, ...targets.map(({ name }) => name).filter((name) => !known.has(folded(name)))],
    entries: rows.flatMap((row, i) =>
      targets.map(({ name, column }) =>
        rowsDefend
          ? { attacker: name, defender: names[i], row, column }
          : { attacker: names[i], defender: name, row, column },
      ),
    ),
    rows: new Map(rows.map((row, i) => [names[i], row])),
    headed: targets.map(({ name }) => name),
    used: new Map([
      ["name", nameAt],
      ...targets.map(({ name, column }) => [`${rowsDefend ? "takes" : "against"} ${name}`, column] as const),
    ]),
    assumed: `The chart's ${rowsDefend ? "columns" : "rows"} attack.`,
  };
}

/** With as many numbers in each row as there are rows, the columns are in the order of the rows. */
function bareMatrix(sheet: Sheet): ChartLayout | undefined {
  const rows = filledRows(sheet);
  const names = rows.map((row) => nameIn(sheet.rows[row][0]));
  const isFull = (row: number): boolean =>
    sheet.rows[row].length === rows.length + 1 && !sheet.rows[row].slice(1).some(isName);
  if (rows.length < 3 || !names.every(isName) || !rows.every(isFull)) return undefined;
  return {
    grid: new HeadedGrid(sheet, -1),
    names,
    entries: rows.flatMap((row, i) =>
      names.map((defender, j) => ({ attacker: names[i], defender, row, column: j + 1 })),
    ),
    rows: new Map(rows.map((row, i) => [names[i], row])),
    headed: names,
    used: new Map([["name", 0], ...names.map((name, j) => [`against ${name}`, j + 1] as const)]),
    assumed: "The chart's rows attack, and its columns are in the same order.",
  };
}

function list(sheet: Sheet, isSquare: boolean): ChartLayout | undefined {
  const filled = filledRows(sheet);
  const isEntry = (cells: readonly string[], at: number): boolean =>
    cells.length <= at + 3 && isName(cells[at]) && isName(cells[at + 1]);
  const last = sheet.rows[filled.at(-1) ?? 0] ?? [];
  const at = last.findIndex(isName);
  // Below the first row that could be an entry or its header, a word in place of a factor is a bad cell.
  const start = filled.slice(0, 3).find((row) => sheet.rows[row][at + 2]);
  const top = start !== undefined && isName(sheet.rows[start][at + 2]) ? start : -1;
  const rows = filled.filter((row) => row > top);
  if (at < 0 || rows.length === 0 || !rows.every((row) => isEntry(sheet.rows[row], at))) return undefined;
  const [first = "", second = ""] = sheet.rows[top]?.slice(at) ?? [];
  const isTurned =
    DEFENDING.test(first) !== DEFENDING.test(second)
      ? DEFENDING.test(first)
      : ATTACKING.test(second) && !ATTACKING.test(first);
  const [attackers, defenders] = (isTurned ? [at + 1, at] : [at, at + 1]).map((column) =>
    rows.map((row) => nameIn(sheet.rows[row][column])),
  );
  const attacking = namesOf(attackers);
  if (isSquare && !defenders.some((name) => attacking.has(folded(name)))) return undefined;
  const known = namesOf([...attackers, ...defenders]);
  const spelt = (name: string): string => known.get(folded(name)) as string;
  const column = at + 2;
  return {
    grid: new HeadedGrid(sheet, top),
    names: [...new Set([...attackers, ...defenders].map(spelt))],
    entries: rows.map((row, i) => ({ attacker: spelt(attackers[i]), defender: spelt(defenders[i]), row, column })),
    rows: new Map(),
    headed: [],
    used: new Map([
      ["attacker", at + Number(isTurned)],
      ["defender", at + Number(!isTurned)],
      ["factor", column],
    ]),
    assumed: `The chart's ${isTurned ? "second" : "first"} column attacks.`,
  };
}

/** With `isSquare`, only a chart whose attackers defend too. */
export function chartIn(sheet: Sheet, isSquare: boolean): ChartLayout | undefined {
  const tops = filledRows(sheet)
    .slice(0, MOST_ABOVE)
    .filter((row) => sheet.rows[row].filter(isName).length >= 2);
  const matrix = (mustBeSquare: boolean): ChartLayout | undefined => {
    for (const top of tops) {
      for (const nameAt of [0, 1, 2]) {
        const found = matrixAt(sheet, top, nameAt, mustBeSquare);
        if (found) return found;
      }
    }
    return undefined;
  };
  return matrix(true) ?? list(sheet, isSquare) ?? bareMatrix(sheet) ?? (isSquare ? undefined : matrix(false));
}

/** The factors by attacker, with an entry for every name. */
export function readChart(
  { grid, names, entries, rows, used, headed }: ChartLayout,
  sources: Sources,
  ...path: string[]
): Record<string, Record<string, number>> {
  const refusal = new Refusal(grid.sheet);
  const seen = new Set<string>();
  for (const name of names) {
    const trouble = typeNameTrouble(name) ?? (seen.has(folded(name)) && `${quoted(name)} is there twice`);
    if (trouble) refusal.add(rows.get(name) ?? Math.max(0, grid.top), used.get("name"), trouble);
    seen.add(folded(name));
  }
  refusal.throwIfAny();
  const lacking = [...rows.keys()].filter((name) => !headed.includes(name));
  for (const column of grid.columns.filter((each) => lacking.length > 0 && ![...used.values()].includes(each))) {
    const title = grid.titles[column];
    if (isTypo(title, lacking))
      refusal.add(grid.top, column, `${quoted(title)} is not in the first column; ${suggestion(title, lacking)}`);
  }

  const values = entries.map(({ row, column }) => factorIn(grid, row, column));
  // Some charts count in percent, with 100 for an ordinary blow.
  const scale =
    values.includes(100) && !values.some((value) => typeof value === "number" && value > 0 && value < 10) ? 100 : 1;
  const chart = Object.fromEntries(names.map((name) => [name, {} as Record<string, number>]));
  for (const [i, { attacker, defender, row, column }] of entries.entries()) {
    const value = values[i];
    if (Object.hasOwn(chart[attacker], defender))
      refusal.add(row, column, `${attacker} against ${defender} is there twice`);
    if (value instanceof Trouble) refusal.add(row, column, `${value.why}; mend it, or leave it empty for 1`);
    if (typeof value === "number") chart[attacker][defender] = value / scale;
    if (scale === 1) sources.set([attacker, ...path, defender].join("\n"), [row, column]);
  }
  refusal.throwIfAny();
  return chart;
}
