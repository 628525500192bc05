import { area, line } from "d3-shape";
import { grouped } from "../../util/text.js";
import { type Content, type Html, markup } from "../html.js";
import { figure, type Key, note } from "./figure.js";
import type { Vertex } from "./lines.js";
import { namePlacer, type Side, type Size, type Spot } from "./name-places.js";
import { axisOf, type Scale } from "./scale.js";

export interface Point extends Vertex {
  readonly name: string;
  /** Its name with its figures. */
  readonly told: string;
  /** The classes of its dot. */
  readonly look: string;
  /** An outlier is always named: beside its dot, or else below the chart. */
  readonly isOutlier: boolean;
  /** An ordinary one is named only among a few. */
  readonly isOrdinary: boolean;
  /** Whether it lies above the guide. Its name then goes that way. */
  readonly isAbove: boolean;
}

export interface ScatterOptions {
  readonly x: string;
  readonly y: string;
  readonly across: Scale;
  readonly up: Scale;
  /** A line, with a band where its vertices have intervals. */
  readonly guide: readonly Vertex[];
  /** What it means to lie above the guide, and below. */
  readonly corners?: readonly [string, string];
  readonly keys: readonly Key[];
  readonly caption: string;
  readonly notes: readonly string[];
}

/** The least size of the field in a narrow chart and in a wide one, as in charts.css. */
const FIELDS: Readonly<Record<string, Size>> = {
  narrow: { width: 230, height: 280 },
  wide: { width: 380, height: 360 },
};
const MOST = { allNamed: 6, named: 16, listed: 6, withIntervals: 60 };

const ABOVE: readonly Side[] = [
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 0],
  [1, 1],
  [-1, -1],
  [0, -1],
  [1, -1],
];
const BELOW = ABOVE.map(([across, up]): Side => [-across, -up]);

/** The names that fit into a field of this size, and a list of the outliers that are left. */
function namesIn(size: Size, points: readonly Point[], { across, up, corners }: ScatterOptions): [Content, Content] {
  const inPixels = ({ x, y }: Spot): Spot => ({ x: (x * size.width) / 100, y: (y * size.height) / 100 });
  const spotOf = ({ x, y }: Point): Spot => ({ x: across.at(x), y: up.at(y) });
  const place = namePlacer(size, points.map(spotOf).map(inPixels));
  const label = (text: string, spot: Spot, sides: readonly Side[], look: string): Content => {
    const placed = place(text, inPixels(spot), sides);
    if (!placed) return false;
    const [toRight, upwards] = placed.side;
    const lines = placed.lines.map((each, i) => [i > 0 && markup`<br>`, each]);
    return markup`<span class="${look}" style="left:${spot.x}%;bottom:${spot.y}%;--across:${toRight};--up:${upwards}">${lines}</span>`;
  };
  const wanted = points.filter(({ isOrdinary }) => !isOrdinary || points.length <= MOST.allNamed);
  const names = wanted
    .slice(0, MOST.named)
    .map((point) => label(point.name, spotOf(point), point.isAbove ? ABOVE : BELOW, point.isOutlier ? "outlier" : ""));
  const hints = corners && [
    label(corners[0], { x: 0, y: 100 }, [[1, -1]], "corner"),
    label(corners[1], { x: 100, y: 0 }, [[-1, 1]], "corner"),
  ];
  const left = wanted.filter(({ isOutlier }, i) => isOutlier && !names[i]);
  const listed = left.slice(0, MOST.listed).map(({ told }) => told);
  const rest = left.length > listed.length && ` The table names the other ${grouped(left.length - listed.length)}.`;
  return [[names, hints], left.length > 0 && note([`No room for these names: ${listed.join("; ")}.`, rest])];
}

/** A dot for each point, against a guide. The points that matter most come first. */
export function scatterChart(title: string, points: readonly Point[], options: ScatterOptions): Html {
  const { x, y, across, up, guide, keys, caption, notes } = options;
  const left = (vertex: Vertex): number => across.at(vertex.x);
  const top = (value = 0): number => Number((100 - up.at(value)).toFixed(2));
  const path = (look: string, shape: string | null): Content => shape && markup`<path class="${look}" d="${shape}"/>`;
  const isCrowded = points.length > MOST.withIntervals;
  const band = area<Vertex>(left)
    .y0(({ low }) => top(low))
    .y1(({ high }) => top(high));
  const shapes = [
    path("rule", up.ticks.map(({ at }) => `M0,${(100 - at).toFixed(2)}H100`).join("")),
    path("band good", band(guide.filter(({ low }) => low !== undefined))),
    path("guide good", line<Vertex>(left, (each) => top(each.y))(guide)),
    points
      .filter(({ isOutlier }, i) => !isCrowded || (isOutlier && i < MOST.named))
      .map((each) => path(`reach ${each.look}`, `M${left(each)},${top(each.low)}V${top(each.high)}`)),
  ];
  const dots = points
    .toReversed()
    .map(
      (each) =>
        markup`<i class="spot ${each.look}" title="${each.told}" style="left:${left(each)}%;bottom:${up.at(each.y)}%"></i>`,
    );
  const layouts = Object.entries(FIELDS).map(([look, size]) => [look, ...namesIn(size, points, options)] as const);
  const names = layouts.map(
    ([look, own]) => markup`<div class="names ${look}" style="--least:${FIELDS[look].width}">${own}</div>`,
  );
  const lists = layouts.map(([look, , own]) => own && markup`<div class="${look}">${own}</div>`);
  const ticks = up.ticks.map(({ at, text }) => markup`<span style="bottom:${at}%">${text}</span>`);
  const gutter = Math.max(2, ...up.ticks.map(({ text }) => text.length)) + 1.5;
  const body = markup`<p class="up">${y}</p><div class="plot" style="margin-left:${gutter}ch"><div class="field scatter${isCrowded && " crowded"}"><div class="ticks" aria-hidden="true">${ticks}</div><svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${y} by ${x}">${shapes}</svg><div aria-hidden="true">${dots}</div>${names}</div>${axisOf(across, x)}</div>`;
  return figure(title, caption, [body, lists, notes.map(note)], keys);
}
