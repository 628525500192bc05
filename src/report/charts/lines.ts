import { area, line } from "d3-shape";
import { type Content, Html, markup } from "../html.js";
import { figure, SIDE_TONES, sideKeys } from "./figure.js";
import { axisOf, keysOf, lookOf, type Mark, scaleOver, type Unit } from "./scale.js";

export interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly low?: number;
  readonly high?: number;
}

interface LineOptions {
  readonly x: string;
  readonly y: string;
  readonly unit?: Unit;
  readonly isLog?: boolean;
  /** Whether the upright axis reaches down to 0. */
  readonly fromZero?: boolean;
  /** With two lines: whose they are. */
  readonly sides?: readonly string[];
  /** Dashed lines across, and up. */
  readonly levels?: readonly Mark[];
  readonly places?: readonly Mark[];
  readonly note?: string;
}

const MOST_DOTS = 45;

/** One line, or the agent's and the opponent's, with a band where the vertices have intervals. */
export function lineChart(
  title: string,
  lines: readonly (readonly Vertex[])[],
  { x, y, unit = "number", isLog, fromZero, sides = [], levels = [], places = [], note }: LineOptions,
): Html {
  const all = lines.flat();
  const across = scaleOver([...all.map((each) => each.x), ...places.map(({ at }) => at)], "number", isLog);
  const heights = all.flatMap((each) => [each.y, each.low ?? NaN, each.high ?? NaN]);
  const up = scaleOver([...heights, ...levels.map(({ at }) => at), fromZero ? 0 : NaN], unit);
  const left = (vertex: Vertex): number => across.at(vertex.x);
  const top = (value: number): number => Number((100 - up.at(value)).toFixed(2));
  const path = (look: string, shape: string | null): Content =>
    shape !== null && markup`<path class="${look}" d="${shape}"/>`;

  const shapes = lines.map((unsorted, side) => {
    const vertices = unsorted.toSorted((a, b) => a.x - b.x);
    const band = area<Vertex>(left)
      .y0(({ low = 0 }) => top(low))
      .y1(({ high = 0 }) => top(high));
    const dots =
      vertices.length <= MOST_DOTS ? vertices.map((each) => `M${left(each)},${top(each.y)}h0`).join("") : null;
    return markup`<g class="${sides.length > 0 ? SIDE_TONES[side] : "plain"}">${[
      path("band", band(vertices.filter(({ low }) => low !== undefined))),
      path("line", line<Vertex>(left, (each) => top(each.y))(vertices)),
      path("dots", dots),
    ]}</g>`;
  });
  const rules = [
    path("rule", up.ticks.map(({ at }) => `M0,${(100 - at).toFixed(2)}H100`).join("")),
    levels.map((mark) => path(lookOf(mark), `M0,${top(mark.at)}H100`)),
    places.map((mark) => path(lookOf(mark), `M${across.at(mark.at)},0V100`)),
  ];
  const labels = up.ticks.map(({ at, text }) => markup`<span style="bottom:${at}%">${text}</span>`);
  const gutter = Math.max(2, ...up.ticks.map(({ text }) => text.length)) + 1.5;
  const body = markup`<p class="up">${y}</p><div class="plot" style="margin-left:${gutter}ch"><div class="field"><div class="ticks" aria-hidden="true">${labels}</div><svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${y} by ${x}">${rules}${shapes}</svg></div>${axisOf(across, x)}</div>`;
  return figure(title, note, body, [...sideKeys(sides), ...keysOf([...levels, ...places])]);
}
