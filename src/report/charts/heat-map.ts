import * as Plot from "@observablehq/plot";
import { fixed } from "../../output/numbers.js";
import type { Html } from "../html.js";
import { across, figure, shortened } from "./figure.js";

/** Orange for low, blue for high. */
const DIVERGING = ["#b35806", "#e08214", "#fdb863", "#fee0b6", "#f2f2f2", "#d1e5f0", "#92c5de", "#4393c3", "#2166ac"];

interface Tile {
  readonly x: string;
  readonly y: string;
  readonly value: number;
}

/** Values around `centre` on a grid. Rows and columns keep the order in which they first come up, or that of `order`. */
export function heatMap(
  title: string,
  tiles: readonly Tile[],
  labels: { x: string; y: string; value: string; note?: string; order?: readonly string[] },
  centre: number,
): Html {
  const [xs, ys] = (["x", "y"] as const).map((side) => labels.order ?? [...new Set(tiles.map((tile) => tile[side]))]);
  const reach = tiles.reduce((most, { value }) => Math.max(most, Math.abs(value - centre)), 0.02);
  const thresholds = DIVERGING.slice(1).map((_, i) => centre + (reach * (2 * i - 7)) / 9);
  const longest = (names: readonly string[]): number => Math.max(...names.map(({ length }) => length));
  return figure(title, labels.note, (most) => {
    const marginLeft = 34 + 6.6 * Math.min(longest(ys), most / 30);
    const cell = Math.min(110, (most - marginLeft - 10) / xs.length);
    const isTight = 6.6 * longest(xs) > cell;
    const every = (names: readonly string[], room: number): string[] =>
      names.filter((_, i) => i % Math.ceil(15 / room) === 0);
    const rowHeight = Math.min(40, Math.max(cell, 500 / ys.length), 600 / ys.length);
    const marginBottom = isTight ? 40 + 4.8 * Math.min(longest(xs), 16) : 42;
    return {
      width: marginLeft + 10 + cell * xs.length,
      height: rowHeight * ys.length + marginBottom + 6,
      marginLeft,
      marginRight: 10,
      marginTop: 6,
      marginBottom,
      padding: 0.03,
      x: {
        ...across(labels.x),
        type: "band",
        domain: xs,
        ticks: every(xs, cell),
        tickRotate: isTight ? -45 : 0,
        tickFormat: (name: string) => shortened(name, 16),
      },
      y: {
        ...across(labels.y),
        type: "band",
        domain: ys,
        ticks: every(ys, rowHeight),
        tickFormat: (name: string) => shortened(name, most / 30),
      },
      color: {
        type: "threshold",
        domain: thresholds,
        range: DIVERGING,
        legend: true,
        label: labels.value,
        width: 330,
        tickFormat: (value: number) => fixed(value, reach < 0.05 ? 3 : 2),
      },
      marks: [
        Plot.cell(tiles, { x: "x", y: "y", fill: "value" }),
        Plot.text(cell >= 36 && rowHeight >= 16 ? tiles : [], {
          x: "x",
          y: "y",
          text: ({ value }: Tile) => fixed(value, cell > 48 ? 3 : 2),
          fill: ({ value }: Tile) => (Math.abs(value - centre) > (7 / 9) * reach ? "white" : "black"),
        }),
      ],
    } as Plot.PlotOptions;
  });
}
