import { type Formula, isWithin, keyOf, type Place, type SheetArea } from "./formula-cells.js";

/** What new numbers in some cells do to the formulas of a workbook. All others stay as they are. */
export interface Affected {
  /** These give way to values: they were typed over, or would change a cell that must stay. */
  readonly lost: ReadonlySet<Formula>;
  /** These stay, and have to be worked out anew. */
  readonly outdated: ReadonlySet<Formula>;
}

/** Cells, kept so that it is quick to ask about an area. */
class CellSet {
  private readonly sheets = new Map<string, Map<number, Set<number>>>();

  add({ sheet, row, column }: Place): void {
    const columns = this.sheets.get(sheet) ?? new Map<number, Set<number>>();
    this.sheets.set(sheet, columns.set(column, (columns.get(column) ?? new Set<number>()).add(row)));
  }

  hasAnyIn({ sheet, rows, columns }: SheetArea): boolean {
    return [...(this.sheets.get(sheet) ?? [])].some(
      ([column, own]) =>
        isWithin(columns, column) &&
        (rows[0] === rows[1] ? own.has(rows[0]) : [...own].some((row) => isWithin(rows, row))),
    );
  }
}

export function affectedBy(
  changed: readonly Place[],
  formulas: readonly Formula[],
  mustStay: (place: Place) => boolean,
): Affected {
  const typed = new Set(changed.map(keyOf));
  const moving = new CellSet();
  for (const place of changed) moving.add(place);
  const lost = new Set(formulas.filter(({ fills }) => fills.some((place) => typed.has(keyOf(place)))));
  const outdated = new Set<Formula>();
  for (let known = -1; known < outdated.size;) {
    known = outdated.size;
    for (const formula of formulas) {
      const { reads, fills } = formula;
      if (lost.has(formula) || outdated.has(formula)) continue;
      if (reads !== "anything" && !reads.some((area) => moving.hasAnyIn(area))) continue;
      // A cell that keeps its value passes no change on.
      if (fills.some(mustStay)) lost.add(formula);
      else {
        outdated.add(formula);
        for (const place of fills) moving.add(place);
      }
    }
  }
  return { lost: new Set(formulas.filter((formula) => lost.has(formula))), outdated };
}
