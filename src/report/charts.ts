import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { fixed } from "../output/numbers.js";
import { printable } from "../output/safe-text.js";
import type { Interval } from "../stats/intervals.js";
import { Html, markup } from "./html.js";
import { COLOURS } from "./page/colours.js";

const { document } = parseHTML("<!doctype html><html><body></body></html>");

/** Each chart is drawn for a screen and for a phone, as shrinking one would shrink its text too. */
const WIDTHS = { wide: 760, narrow: 350 };

/** Orange for low, blue for high. */
const DIVERGING = ["#b35806", "#e08214", "#fdb863", "#fee0b6", "#f2f2f2", "#d1e5f0", "#92c5de", "#4393c3", "#2166ac"];

function shortened(label: string, most: number): string {
  const characters = [...printable(label).replaceAll("\n", " ")];
  return characters.length <= most
    ? characters.join("")
    : `${characters.slice(0, Math.ceil(most / 2) - 1).join("")}…${characters.slice(-Math.floor(most / 2)).join("")}`;
}

function figure(
  title: string,
  note: string | undefined,
  draw: (width: number) => Plot.PlotOptions,
  small = false,
): Html {
  const drawn = Object.entries(small ? { both: WIDTHS.narrow } : WIDTHS).map(([size, width]) => {
    const plot = Plot.plot({
      document,
      width,
      className: "plot",
      ariaLabel: printable(title),
      marginBottom: 42,
      ...draw(width),
    });
    // The page has the one style sheet that they all need.
    for (const style of plot.querySelectorAll("style")) style.remove();
    return markup`<div class="${size}">${new Html(plot.outerHTML.replace(/(?<=[ML,("]-?\d+\.\d\d)\d{5,}/g, ""))}</div>`;
  });
  return markup`<figure class="chart"><figcaption><b>${title}</b>${note && markup` <span>${note}</span>`}</figcaption>${drawn}</figure>`;
}

function legendOf(series: readonly string[]): Plot.ScaleOptions {
  return {
    type: "categorical",
    domain: series,
    range: COLOURS,
    legend: series.length > 1,
    tickFormat: (name: string) => shortened(name, 44),
  };
}

const namesOf = (items: readonly { series?: string }[]): string[] => [
  ...new Set(items.map(({ series = "" }) => series)),
];
const axis = (label: string): Plot.ScaleOptions => ({ label: shortened(label, 56), labelArrow: "none" });
const across = (label: string): Plot.ScaleOptions => ({ ...axis(label), labelAnchor: "center" });

export interface Labelled extends Interval {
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

export interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly low?: number;
  readonly high?: number;
  readonly series?: string;
}

export interface LineOptions {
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

export interface Bar {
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

export interface Tile {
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
