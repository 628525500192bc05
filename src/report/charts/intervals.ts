import * as Plot from "@observablehq/plot";
import type { Interval } from "../../stats/intervals.js";
import type { Html } from "../html.js";
import { across, figure, legendOf, namesOf, shortened } from "./figure.js";

interface Labelled extends Interval {
  readonly label: string;
  /** Estimates with one label but of different series share a row. */
  readonly series?: string;
}

const MOST_INTERVALS = 40;

/** Estimates with their intervals, one below the other. `marks` are values to draw a line at. */
export function intervalChart(
  title: string,
  measure: string,
  all: readonly Labelled[],
  marks: readonly number[],
  note?: string,
  small = false,
): Html {
  const everyLabel = [...new Set(all.map(({ label }) => label))];
  const labels = everyLabel.slice(0, MOST_INTERVALS);
  const items = all.filter(({ label }) => labels.includes(label));
  const series = namesOf(items);
  const step = 26 + 9 * series.length;
  const y = ({ label, series: name = "" }: Labelled): number =>
    step * labels.indexOf(label) + 22 + 9 * series.indexOf(name);
  const stroke = ({ series: name = "" }: Labelled): string => name;
  const cut = everyLabel.length > labels.length ? ` The first ${labels.length} of ${everyLabel.length} are shown.` : "";
  return figure(
    title,
    `${note ?? "Bars are 95% intervals."}${cut}`,
    (width) => ({
      height: step * labels.length + 50,
      marginLeft: 14,
      marginRight: 14,
      marginTop: 4,
      x: { ...across(measure), grid: true, nice: true, ticks: width / 90 },
      y: { axis: null, domain: [step * labels.length, 0] },
      color: legendOf(series),
      marks: [
        Plot.ruleY(items, { y, strokeOpacity: 0.15 }),
        Plot.ruleX(marks, { strokeDasharray: "4 3", strokeOpacity: 0.6 }),
        Plot.text(labels, {
          y: (_, i) => step * i + 8,
          text: (label: string) => shortened(label, width / 6.6),
          frameAnchor: "left",
          stroke: "var(--paper)",
          fill: "currentColor",
        }),
        Plot.ruleY(items, { y, x1: "low", x2: "high", stroke, strokeWidth: 3, strokeLinecap: "round" }),
        Plot.dot(items, { y, x: "value", fill: stroke, r: 4, stroke: "var(--paper)", strokeWidth: 1 }),
      ],
    }),
    small,
  );
}
