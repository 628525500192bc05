import { decimalsFor } from "../../output/numbers.js";
import type { Interval } from "../../stats/intervals.js";
import { Html, markup } from "../html.js";
import { chip, figure, type Tone } from "./figure.js";
import { axisOf, keysOf, lookOf, type Mark, scaleOver, type Unit, written } from "./scale.js";

export interface Estimated extends Interval {
  readonly label: string;
  readonly tone?: Tone;
  /** A verdict, shown beside the label. */
  readonly tag?: string;
}

interface IntervalOptions {
  readonly measure: string;
  readonly unit: Unit;
  readonly marks?: readonly Mark[];
  readonly note?: string;
}

/** Estimates with their intervals, one below the other. */
export function intervalChart(
  title: string,
  items: readonly Estimated[],
  { measure, unit, marks = [], note }: IntervalOptions,
): Html {
  const limits = marks.map(({ at }) => at);
  const scale = scaleOver([...items.flatMap(({ low, high }) => [low, high]), ...limits], unit);
  const lines = marks.map((mark) => markup`<i class="${lookOf(mark)}" style="left:${scale.at(mark.at)}%"></i>`);
  const rows = items.map((item) => {
    const { label, tone = "plain", tag, value, low, high } = item;
    const decimals = Math.max(unit === "number" ? 0 : 3, low < high ? decimalsFor(item, ...limits) : 0);
    const text = (end: number): string => written(end, unit, decimals);
    const left = scale.at(low);
    const right = scale.at(high);
    return markup`<li><p><span class="label">${label}</span> ${tag && chip(tag, tone)} <span class="value"><b>${text(value)}</b>${low < high && ` (${text(low)} to ${text(high)})`}</span></p><div class="track ${tone}">${lines}<i class="span" style="left:${left}%;width:${(right - left).toFixed(2)}%"></i><i class="dot" style="left:${scale.at(value)}%"></i></div>`;
  });
  return figure(title, note, markup`<ul class="rows">${rows}</ul>${axisOf(scale, measure)}`, keysOf(marks));
}
