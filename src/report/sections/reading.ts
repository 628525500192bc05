import { type Row, rowsOf } from "../../contract/table.js";
import { seated, under } from "../../output/words.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Result } from "../../store/result.js";
import { grouped } from "../../util/text.js";
import type { Mark, Unit } from "../charts/scale.js";
import type { Content } from "../html.js";

/** A part of the report: a heading, and what stands below it. */
export type Section = readonly [heading: string, content: readonly Content[]];

/** What a study shows of itself: the one picture that carries its answer, and the details. */
export interface Pictures {
  readonly lead: Content;
  readonly sections: readonly Section[];
}

export function rowsIn({ tables }: Pick<Result, "tables">, name: string, where: Row = {}): Row[] {
  const table = tables.find((each) => each.name === name);
  if (!table) return [];
  const tests = Object.entries(where).map(([column, cell]) => [table.columns.indexOf(column), cell] as const);
  return rowsOf({ ...table, rows: table.rows.filter((row) => tests.every(([at, cell]) => row[at] === cell)) });
}

/** A row's label, with its variant where there is any to speak of. */
export const labelled = ({ variant }: Row, label: unknown): string => under(String(variant), String(label));

export const matchupIn = ({ agent, opponent }: Row, swapSeats: boolean): string =>
  `${seated(String(agent), swapSeats)} against ${agent === opponent ? "itself" : opponent}`;

/** Draws the first few groups, and says so if there are more. */
export function firstOf<T>(most: number, groups: readonly T[], draw: (group: T) => Content): Content[] {
  const rest =
    groups.length > most && `The first ${most} of ${grouped(groups.length)} are drawn; the tables have the rest.`;
  return [...groups.slice(0, most).map(draw), rest];
}

/** Of too many items, the highest and the lowest, in their order, and a note on the rest. */
export function extremesOf<T>(
  most: number,
  items: readonly T[],
  valueOf: (item: T) => number,
): [T[], string | undefined] {
  if (items.length <= most) return [[...items], undefined];
  const ranked = items.toSorted((a, b) => valueOf(b) - valueOf(a));
  const kept = new Set([...ranked.slice(0, most / 2), ...ranked.slice(-most / 2)]);
  const note = `These are the ${most / 2} highest and the ${most / 2} lowest of ${grouped(items.length)}; the tables have all.`;
  return [items.filter((item) => kept.has(item)), note];
}

/** Long names without the words that they share, as long as that leaves them apart. */
export function withoutShared(names: readonly string[]): string[] {
  const words = names.map((name) => name.split(" "));
  const short = words.map((own) =>
    own.filter((word) => words.every((other) => other === own || !other.includes(word))).join(" "),
  );
  const helps = names.some(({ length }) => length > 20) && !short.includes("") && new Set(short).size === names.length;
  return helps ? short : [...names];
}

export const EVEN: Mark = { at: 0.5, label: "even" };
export const NO_CHANGE: Mark = { at: 0, label: "no change" };

/** How a column of summary.csv is written. */
export const unitOf = (column: unknown): Unit => (isRate(String(column)) ? "percent" : "number");
