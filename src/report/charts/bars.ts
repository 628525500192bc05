import * as Plot from "@observablehq/plot";
import type { Html } from "../html.js";
import { across, axis, figure, legendOf, namesOf, shortened } from "./figure.js";

interface Bar {
  readonly category: string;
  readonly value: number;
  readonly series: string;
}

export function barChart(title: string, bars: readonly Bar[], x: string, y: string): Html {
  const categories = [...new Set(bars.map(({ category }) => category))];
  const series = namesOf(bars);
  const draw = (): Plot.PlotOptions => ({
    height: 220,
    marginLeft: 52,
    marginTop: 26,
    fx: {
      ...across(x),
      type: "band",
      domain: categories,
      axis: "bottom",
      padding: 0.2,
      tickFormat: (name: string, i: number) =>
        i % Math.ceil(categories.length / 12) === 0 ? shortened(name, Math.max(3, 42 / categories.length)) : "",
    },
    x: { axis: null, type: "band", domain: series, padding: 0.05 },
    y: { ...axis(y), grid: true, nice: true },
    color: legendOf(series),
    marks: [Plot.barY(bars, { fx: "category", x: "series", y: "value", fill: "series" }), Plot.ruleY([0])],
  });
  return figure(title, undefined, draw, true);
}
