import { scaleLinear, scaleLog, scaleSymlog } from "d3-scale";
import { fixed, percent, plainNumber, signed } from "../../output/numbers.js";
import { groupsOf } from "../../util/lists.js";
import { Html, markup } from "../html.js";
import type { Key, Tone } from "./figure.js";

/** How a measure's numbers are written. */
export type Unit = "percent" | "points" | "number";

/** A value at which a dashed line is drawn, and what the key calls it. */
export interface Mark {
  readonly at: number;
  readonly label: string;
  readonly tone?: Tone;
}

interface Tick {
  readonly at: number;
  readonly text: string;
}

export interface Scale {
  /** Where a value lies, from 0 to 100. */
  at(value: number): number;
  readonly ticks: readonly Tick[];
}

/** A rate in percent, and a difference of rates in points of them. */
export function written(value: number, unit: Unit, decimals: number): string {
  if (unit === "number") return fixed(value, decimals);
  const places = Math.max(0, decimals - 2);
  return unit === "percent" ? percent(value, places) : signed(100 * value, places);
}

function tickText(value: number, unit: Unit): string {
  const exact = Number((unit === "number" ? value : 100 * value).toPrecision(12));
  const text =
    Math.abs(exact) >= 1e4
      ? exact.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 12 })
      : plainNumber(exact);
  return unit === "percent" ? `${text}%` : unit === "points" && exact > 0 ? `+${text}` : text;
}

/** The ticks of a phone's width have room for about this many characters. */
const ROOM = 34;

const fitSideBySide = (ticks: readonly Tick[]): boolean =>
  ticks
    .slice(1)
    .every(({ at, text }, i) => ((at - ticks[i].at) * ROOM) / 100 >= (text.length + ticks[i].text.length) / 2 + 1);

export function scaleOver(values: readonly number[], unit: Unit, wantsLog = false): Scale {
  const finite = values.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
  const most = finite.reduce((a, b) => Math.max(a, b), least);
  const slack = least < most ? 0 : unit === "number" ? Math.max(1, Math.abs(least) / 10) : 0.05;
  const isLog = wantsLog && least > 0 && most >= 10 * least;
  const scale = (isLog ? scaleLog() : scaleLinear()).domain([least - slack, most + slack]).range([0, 100]);
  scale.nice(5);
  const at = (value: number): number => Number(Math.max(0, Math.min(100, scale(value))).toFixed(2));
  const isWhole = unit === "number" && finite.every(Number.isInteger);
  const isRound = (value: number): boolean =>
    isLog ? value.toExponential(3).startsWith("1.000") : !isWhole || Number.isInteger(value);
  // Where ticks are too close, a coarser step is taken. Dropping single ones would leave them uneven.
  const choices = [5, 3, 2].map((count) =>
    scale
      .ticks(count)
      .filter(isRound)
      .map((value) => ({ at: at(value), text: tickText(value, unit) })),
  );
  return { at, ticks: choices.find(fitSideBySide) ?? choices[2] };
}

/** The share of an axis that stays free at each end, so that no dot lies on an edge. */
const MARGIN = 6;

/** For dots. Above `logFrom` it is logarithmic, and yet it has a place for 0. */
export function dotScaleOver(values: readonly number[], logFrom?: number): Scale & { valueAt(at: number): number } {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const scale = logFrom ? scaleSymlog().constant(logFrom / 2) : scaleLinear();
  scale.domain([least, most > least ? most : least + 1]).range([MARGIN, 100 - MARGIN]);
  const at = (value: number): number => Number(Math.max(0, Math.min(100, scale(value))).toFixed(2));
  const shown = [Math.max(Math.min(0, least), scale.invert(0)), scale.invert(100)];
  const isWhole = values.every(Number.isInteger);
  const evenly = (count: number): number[] =>
    scaleLinear(shown, [0, 1])
      .ticks(count)
      .filter((value) => !isWhole || Number.isInteger(value));
  const byFactors = (every: number): number[] => {
    const first = Math.ceil(Math.log10(logFrom ?? 1));
    const powers = Array.from({ length: 12 }, (_, i) => 10 ** (first + every * i));
    return [0, ...powers].filter((value) => value >= shown[0] && value <= shown[1]);
  };
  const choices = (logFrom ? [1, 2, 3].map(byFactors) : [8, 5, 3, 2].map(evenly)).map((own) =>
    own.map((value) => ({ at: at(value), text: tickText(value, "number") })),
  );
  return { at, valueAt: (place) => scale.invert(place), ticks: choices.find(fitSideBySide) ?? choices[2] };
}

export function axisOf({ ticks }: Scale, title: string): Html {
  const labels = ticks.map(({ at, text }) => markup`<span style="left:${at}%">${text}</span>`);
  return markup`<div class="axis"><div class="ticks" aria-hidden="true">${labels}</div>${title}</div>`;
}

export const lookOf = ({ tone = "plain" }: Mark): string => `mark ${tone}`;

/** Marks with the same label share an entry in the key. */
export const keysOf = (marks: readonly Mark[]): Key[] =>
  groupsOf(marks, ({ label }) => label).map(([label, [first]]) => ({ look: lookOf(first), label }));
