import { type Cell, type Row, rowsOf } from "../../contract/table.js";
import { plainNumber } from "../../output/numbers.js";
import { columnInWords, seated, under } from "../../output/words.js";
import { isRate } from "../../runner/tally/figures.js";
import { byMargin, leadUnit, type Measure, WINS } from "../../runner/tally/measure.js";
import type { Result } from "../../store/result.js";
import { grouped } from "../../util/text.js";
import { note } from "../charts/figure.js";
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

export const isSolitaire = ({ variants }: Pick<Result, "variants">): boolean =>
  variants.every(({ seats }) => seats === 1);

export const matchupIn = ({ agent, opponent }: Row, swapSeats: boolean, hasOneSeat = false): string =>
  hasOneSeat && agent === opponent
    ? `${agent} alone`
    : `${seated(String(agent), swapSeats)} against ${agent === opponent ? "itself" : opponent}`;

/** Draws the first few items and every failure, and says so if there are more. */
export function firstOf<T>(
  most: number,
  items: readonly T[],
  draw: (item: T, index: number) => Content,
  isFailure?: (item: T) => boolean,
): Content[] {
  const drawn = items.filter((item, i) => i < most || isFailure?.(item));
  const rest = `Only ${grouped(drawn.length)} of ${grouped(items.length)} are drawn; the tables have the rest.`;
  return [...drawn.map(draw), drawn.length < items.length && note(rest)];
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
  const rest = `These are the highest and the lowest of ${grouped(items.length)}; the tables have all.`;
  return [items.filter((item) => kept.has(item)), rest];
}

export const cellText = (cell?: Cell): string => (typeof cell === "number" ? plainNumber(cell) : (cell ?? "not set"));

/** A text without the prefix by which a table tells unit types from other features. */
export const withoutPrefix = (text: unknown): string => String(text).replace(/\bunit:/, "");

const MEASURES = new Map([
  ["elo", "Elo"],
  ["margin_mean", "average lead"],
  ["first_seat_score", "seat 1's score"],
  ["score_as_first", "score in seat 1"],
  ["score_as_second", "score in seat 2"],
]);

/** A column of summary.csv, or a check's measure, for a sentence. */
export const measureInWords = (measure: unknown): string =>
  MEASURES.get(String(measure)) ??
  (/^\w+$/.test(String(measure)) ? columnInWords(String(measure)) : withoutPrefix(measure));

export const EVEN: Mark = { at: 0.5, label: "even" };
export const NO_CHANGE: Mark = { at: 0, label: "no change" };

/** What a row of one of the tables of `balance` goes by. */
export const measureIn = ({ game }: Pick<Result, "game">, { margin_spread: spread }: Row): Measure =>
  typeof spread === "number" ? byMargin(String(game.points), spread) : WINS;

/** The axis of a lead. */
export const leadAxis = (points: string | undefined, what = "lead"): { measure: string; unit: Unit } => ({
  measure: `${what}, in ${leadUnit(String(points))}`,
  unit: "number",
});

export const LEVEL: Mark = { at: 0, label: "even" };

/** The axis of a score or of a lead, with the place where neither side is better. */
export const axisFor = ({ points }: Measure): { measure: string; unit: Unit; marks: Mark[] } =>
  points === undefined ? { measure: "score", unit: "percent", marks: [EVEN] } : { ...leadAxis(points), marks: [LEVEL] };

/** How a column of summary.csv is written. */
export const unitOf = (column: unknown): Unit => (isRate(String(column)) ? "percent" : "number");
