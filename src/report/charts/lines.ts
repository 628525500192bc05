import * as Plot from "@observablehq/plot";
import type { Html } from "../html.js";
import { across, axis, figure, legendOf, namesOf } from "./figure.js";

export interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly low?: number;
  readonly high?: number;
  readonly series?: string;
}

interface LineOptions {
  readonly x: string;
  readonly y: string;
  /** Values to draw a line at, across and up. */
  readonly levels?: readonly number[];
  readonly at?: readonly number[];
  readonly note?: string;
  readonly small?: boolean;
}

export function lineChart(
  title: string,
  vertices: readonly Vertex[],
  { x, y, levels = [], at = [], note, small }: LineOptions,
): Html {
  const colour = ({ series = "" }: Vertex): string => series;
  const sorted = vertices.toSorted((a, b) => a.x - b.x);
  const isWhole =
    sorted.every((vertex) => Number.isInteger(vertex.x)) && sorted[sorted.length - 1].x - sorted[0].x < 10;
  const draw = (width: number): Plot.PlotOptions => ({
    height: small ? 220 : 300,
    marginLeft: 52,
    marginTop: 26,
    x: {
      ...across(x),
      ...(isWhole ? { ticks: [...new Set(sorted.map((vertex) => vertex.x))], tickFormat: "d" } : { ticks: width / 90 }),
    },
    y: { ...axis(y), grid: true, nice: true },
    color: legendOf(namesOf(vertices)),
    marks: [
      Plot.ruleY(levels, { strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.ruleX(at, { strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.areaY(
        sorted.filter(({ low }) => low !== undefined),
        { x: "x", y1: "low", y2: "high", fill: colour, fillOpacity: 0.22 },
      ),
      Plot.line(sorted, { x: "x", y: "y", stroke: colour, strokeWidth: 2 }),
      Plot.dot(sorted.length <= 40 ? sorted : [], { x: "x", y: "y", fill: colour, r: 2.5 }),
    ],
  });
  return figure(title, note, draw, small);
}
