// The factors that stand in a table of units: columns named for types or elements, and lists such as "strong against".
import { type Sources, Trouble } from "../../../contract/sheet.js";
import { folded, quoted, suggestion, isTypo } from "../../../util/text.js";
import { MAX_STAT } from "../rules/limits.js";
import type { HeadedGrid } from "./grid.js";
import { affinityIn, distanceTo, nameIn } from "./headers.js";
import type { Refusal } from "./refusal.js";
import type { TypeRow } from "./types.js";
import { itemsIn } from "./where.js";
import { DEALING, TAKING } from "./words.js";

/** One number of a unit's `against`, `deals` or `takes`. */
export interface Factor {
  readonly unit: string;
  readonly key: "against" | "deals" | "takes";
  readonly target: string;
  readonly value: number;
  /** Where it is a cell of its own. */
  readonly row?: number;
}

/** The factors of one column. */
export interface FactorColumn {
  readonly column: number;
  /** The type or element that its header names; none where its cells list names. */
  readonly target?: string;
  /** Whether it has what a row takes from that target, and not what a row does to it. */
  readonly isTaken?: boolean;
  /** The key under which it counts as read. */
  readonly label: string;
  readonly factors: readonly Factor[];
}

const labelOf = (target: string, isTaken: boolean): string => `${isTaken ? "takes" : "against"} ${target}`;

/** Names by their folded form. */
export type Names = ReadonlyMap<string, string>;

export const namesOf = (names: readonly string[]): Names =>
  new Map(names.toReversed().map((name) => [folded(name), name]));

/** Those of a cell. A cell that is one known name isn't taken apart. */
export function namesIn(text: string, known: Names): string[] {
  if (known.has(folded(text))) return [text];
  return itemsIn(text).flatMap((item) =>
    !known.has(folded(item)) && item.split(" ").every((word) => known.has(folded(word))) ? item.split(" ") : item,
  );
}

/** A cell's factor, or why it has none. */
export function factorIn(grid: HeadedGrid, row: number, column: number): number | Trouble | undefined {
  const value = grid.text(row, column) === "" ? undefined : grid.sheet.factor(row, column);
  return typeof value === "number" && !(value >= 0 && value <= MAX_STAT)
    ? new Trouble(`expected a factor of 0 or more, found ${value}`, true)
    : value;
}

export function areFactors(grid: HeadedGrid, rows: readonly number[], column: number): boolean {
  const cells = rows.map((row) => factorIn(grid, row, column)).filter((cell) => cell !== undefined);
  return 2 * cells.filter((cell) => cell instanceof Trouble && !cell.isNumeric).length <= cells.length;
}

/** The name that a header such as `Dmg vs. fire` or `takes fire` is about. */
export function targetOf(title: string, known: Names): { name: string; isTaken: boolean } | undefined {
  const ways = [title, title.replace(DEALING, ""), title.replace(TAKING, "")];
  const names = ways.map((text) => known.get(folded(nameIn(text))) ?? known.get(folded(text.replaceAll("_", " "))));
  const way = names.findIndex((name) => name !== undefined);
  return way < 0 ? undefined : { name: names[way] as string, isTaken: way === 2 };
}

/** Those whose headers may be of elements, and whose cells are words. */
export function elementColumns(grid: HeadedGrid, rows: readonly number[], among: readonly number[]): number[] {
  return among.filter((column) => {
    if (distanceTo("element", grid.titles[column]) === undefined) return false;
    const cells = rows.map((row) => grid.text(row, column)).filter(Boolean);
    return cells.length > 0 && 2 * cells.filter((cell) => /\p{L}/u.test(cell)).length > cells.length;
  });
}

/** Reads the factor columns of one table. */
export class FactorReader {
  private readonly typeNames: Names = namesOf(this.types.map(({ name }) => name));
  private readonly rows: readonly number[] = this.types.map(({ row }) => row);

  constructor(
    private readonly grid: HeadedGrid,
    private readonly types: readonly TypeRow[],
    /** The elements of any row, and each type's own. */
    private readonly elements: Names,
    private readonly elementsOf: (row: number) => string[],
    private readonly refusal: Refusal,
  ) {}

  read(among: readonly number[]): FactorColumn[] {
    const columns = among.flatMap((column) => this.namedFor(column) ?? this.listed(column) ?? []);
    for (const [i, { column, label }] of columns.entries())
      if (columns.findIndex((other) => other.label === label) < i)
        this.refusal.add(this.grid.top, column, `the column ${quoted(this.grid.titles[column])} is there twice`);
    this.checkTypos(columns, among);
    return this.areTaken(columns) ? columns.map(asTaken) : columns;
  }

  private namedFor(column: number): FactorColumn | undefined {
    const { grid, types } = this;
    const element = targetOf(grid.titles[column], this.elements);
    const named = element ?? targetOf(grid.titles[column], this.typeNames);
    if (!named || !areFactors(grid, this.rows, column)) return undefined;
    const { name: target, isTaken } = named;
    const factors = types.flatMap(({ name, row }): Factor[] => {
      const value = factorIn(grid, row, column);
      if (value instanceof Trouble) this.refuse(row, column, value.why);
      return typeof value === "number"
        ? [{ ...this.entry(name, target, isTaken, element !== undefined), value, row }]
        : [];
    });
    return { column, target, isTaken, label: labelOf(target, isTaken), factors };
  }

  /** What a type takes from another type is what that one does to it. */
  private entry(unit: string, target: string, isTaken: boolean, isElement: boolean): Omit<Factor, "value"> {
    if (isElement) return { unit, key: isTaken ? "takes" : "deals", target };
    return isTaken ? { unit: target, key: "against", target: unit } : { unit, key: "against", target };
  }

  private listed(column: number): FactorColumn | undefined {
    const { grid, types, elements, typeNames } = this;
    const affinity = affinityIn(grid.titles[column]);
    if (!affinity) return undefined;
    const known = new Map([...typeNames, ...elements]);
    const entries = types.flatMap(({ name, row }) =>
      namesIn(grid.text(row, column), known).map((item) => ({ name, row, item })),
    );
    if (2 * entries.filter(({ item }) => known.has(folded(item))).length < Math.max(1, entries.length))
      return undefined;
    const names = [...known.values()];
    // An unknown name that is like no other, or stands elsewhere, is of something that isn't played.
    const elsewhere = new Set(
      grid.rows.flatMap((row) => grid.sheet.rows[row].filter((_, at) => at !== column).map(folded)),
    );
    const factors = entries.flatMap(({ name, row, item }): Factor[] => {
      const target = known.get(folded(item));
      if (target !== undefined)
        return [
          { ...this.entry(name, target, affinity.key === "takes", elements.has(folded(item))), value: affinity.factor },
        ];
      if (!elsewhere.has(folded(item)) && isTypo(item, names))
        this.refuse(row, column, `${quoted(item)} is no element or unit type; ${suggestion(item, names)}`);
      return [];
    });
    return { column, label: `${affinity.key} ${affinity.factor}×`, factors };
  }

  private refuse(row: number, column: number, why: string): void {
    this.refusal.add(row, column, why, ["ignore", this.grid.titles[column]]);
  }

  /** Beside the columns of other types, one of factors whose header is nearly a type's name. */
  private checkTypos(found: readonly FactorColumn[], among: readonly number[]): void {
    const { grid, rows } = this;
    const targets = new Set(found.filter(({ isTaken }) => !isTaken).map(({ target }) => target));
    const lacking = this.types.map(({ name }) => name).filter((name) => !targets.has(name));
    if (lacking.length === 0 || 2 * lacking.length > this.types.length) return;
    for (const column of among.filter((each) => !found.some((other) => other.column === each))) {
      const title = grid.titles[column];
      const name = title.replace(DEALING, "");
      if (isTypo(name, lacking) && rows.some((row) => typeof factorIn(grid, row, column) === "number"))
        this.refuse(grid.top, column, `${quoted(title)} is no unit type; ${suggestion(name, lacking)}`);
    }
  }

  /**
   * Tables of monsters often say "against fire" for what a row takes from fire. That shows in rows of two elements:
   * what they take is the product of what each element takes, and what they do is not.
   */
  private areTaken(columns: readonly FactorColumn[]): boolean {
    const elementsOf = new Map(this.types.map(({ name, row }) => [name, this.elementsOf(row)]));
    let lead = 0;
    for (const { factors } of columns) {
      const dealt = factors.filter(({ key, row }) => key === "deals" && row !== undefined);
      const ofOne = new Map(
        dealt.flatMap(({ unit, value }) =>
          elementsOf.get(unit)?.length === 1 ? [[elementsOf.get(unit)?.[0], value] as const] : [],
        ),
      );
      for (const { unit, value } of dealt) {
        const [a = NaN, b = NaN] = elementsOf.get(unit)?.map((element) => ofOne.get(element)) ?? [];
        lead += Number(value === a * b) - Number(value === Math.max(a, b));
      }
    }
    return lead > 0;
  }
}

function asTaken(whole: FactorColumn): FactorColumn {
  const isTurned = ({ key, row }: Factor): boolean => key === "deals" && row !== undefined;
  if (whole.target === undefined || !whole.factors.some(isTurned)) return whole;
  return {
    ...whole,
    isTaken: true,
    label: labelOf(whole.target, true),
    factors: whole.factors.map((factor) => ({ ...factor, key: "takes" })),
  };
}

/** Writes factors into units, and notes their cells. */
export function applyFactors(
  units: Record<string, Record<string, unknown>>,
  { column, factors }: FactorColumn,
  sources?: Sources,
): void {
  for (const { unit, key, target, value, row } of factors) {
    const table = (units[unit][key] ??= {}) as Record<string, number>;
    table[target] = Object.hasOwn(table, target) ? table[target] * value : value;
    if (row !== undefined) sources?.set([unit, key, target].join("\n"), [row, column]);
  }
}
