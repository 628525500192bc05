import { scaleLinear, scaleLog } from "d3-scale";
import { fixed, percent, plainNumber, signed } from "../../output/numbers.js";
import { Html, markup } from "../html.js";
import type { Key } from "./figure.js";

/** How a measure's numbers are written. */
export type Unit = "percent" | "points" | "number";

/** A value at which a dashed line is drawn, and what the key calls it. */
export interface Mark {
  readonly at: number;
  readonly label: string;
}

export interface Scale {
  /** Where a value lies, from 0 to 100. */
  at(value: number): number;
  readonly ticks: readonly { readonly at: number; readonly text: string }[];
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

export function scaleOver(values: readonly number[], unit: Unit, isLog = false): Scale {
  const finite = values.filter(Number.isFinite);
  const [least, most] = [Math.min, Math.max].map((pick) => finite.reduce((a, b) => pick(a, b), finite[0] ?? 0));
  const slack = least < most ? 0 : unit === "number" ? Math.max(1, Math.abs(least) / 10) : 0.05;
  const scale = (isLog && least > slack ? scaleLog() : scaleLinear())
    .domain([least - slack, most + slack])
    .range([0, 100]);
  if (!isLog) scale.nice(5);
  const at = (value: number): number => Number(Math.max(0, Math.min(100, scale(value))).toFixed(2));
  const isWhole = unit === "number" && finite.every(Number.isInteger);
  const ticks: { at: number; text: string }[] = [];
  for (const value of scale.ticks(5)) {
    const tick = { at: at(value), text: tickText(value, unit) };
    const last = ticks.at(-1);
    const isRound = isLog ? /^[0.]*[125]0*[^\d.]*$/.test(tick.text) : !isWhole || Number.isInteger(value);
    if (isRound && (!last || ((tick.at - last.at) * ROOM) / 100 >= (tick.text.length + last.text.length) / 2 + 1))
      ticks.push(tick);
  }
  return { at, ticks };
}

export function axisOf({ ticks }: Scale, title: string): Html {
  const labels = ticks.map(({ at, text }) => markup`<span style="left:${at}%">${text}</span>`);
  return markup`<div class="axis"><div class="ticks" aria-hidden="true">${labels}</div><p>${title}</p></div>`;
}

/** The dashed lines of a chart, told apart by their colour. */
export const keysOf = (marks: readonly Mark[]): Key[] =>
  [...new Set(marks.map(({ label }) => label))].filter(Boolean).map((label, i) => ({ look: `mark m${i}`, label }));

export const lookOf = (marks: readonly Mark[], { label }: Mark): string =>
  keysOf(marks).find((key) => key.label === label)?.look ?? "mark";
