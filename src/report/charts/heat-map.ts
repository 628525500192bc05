import { percent, signed } from "../../output/numbers.js";
import { type Measure, WINS } from "../../runner/tally/measure.js";
import { normalBelow } from "../../stats/significance.js";
import { Html, markup } from "../html.js";
import { figure, scrolling, sideKeys } from "./figure.js";

/** What fits across a phone: so many figures with a decimal, or so many letters. */
const PHONE = { columns: 6, letters: 30 };

/** Blue above a half and orange below, and deeper the further from it. It is the same in every map. */
const shadeOf = (score: number): string => `--depth:${Math.round(70 * Math.sqrt(Math.abs(score - 0.5)))}%`;

export interface Tiles {
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  /** What the rows are, and what the columns. */
  readonly titles: readonly [string, string];
  scoreAt(row: number, column: number): number | undefined;
  /** Default: wins. */
  readonly measure?: Measure;
  /** The row and the column of a tile to ring. */
  readonly best?: readonly [number, number];
}

/** Scores on a grid. Columns with long names go by number, and on a phone a long name stands above its row. */
export function heatMap(
  title: string,
  { rows, columns, titles, scoreAt, best, measure = WINS }: Tiles,
  note?: string,
): Html {
  const byNumber = columns.some(({ length }) => length > 4 && length * columns.length > PHONE.letters);
  const isDense = columns.length > PHONE.columns;
  const numbered = (name: string, i: number): string => `${i + 1}. ${name}`;
  const labels = byNumber && rows === columns ? rows.map(numbered) : rows;
  const head = columns.map((name, i) => markup`<th scope="col"><span class="label">${byNumber ? i + 1 : name}</span>`);
  const body = labels.map((label, row) => {
    const cells = columns.map((_, column) => {
      const score = scoreAt(row, column);
      if (score === undefined) return markup`<td>`;
      const ring = best?.[0] === row && best[1] === column && " best";
      const shade = shadeOf(measure.spread === undefined ? score : normalBelow(score / measure.spread));
      const text =
        measure === WINS
          ? percent(score, isDense ? 0 : 1)
          : signed(Number(score.toPrecision(2)), Math.abs(score) < 1 ? 2 : Number(Math.abs(score) < 10));
      return markup`<td class="shade ${score > measure.even ? "good" : "bad"}${ring}" style="${shade}">${text}`;
    });
    return markup`<tr><th scope="row"><span class="label">${label}</span>${cells}`;
  });
  const isLong = [titles[0], ...labels].some((label) => /\S{9}/.test(label));
  const table = markup`<table class="map${isDense && " dense"}${isLong && " long"}" style="--columns:${columns.length}"><thead><tr><th rowspan="2" scope="col">${titles[0]}<th colspan="${columns.length}" scope="colgroup">${titles[1]}<tr>${head}<tbody>${body}</table>`;
  const numbers = byNumber && rows !== columns && markup`<p class="note">${columns.map(numbered).join(", ")}</p>`;
  const keys = [
    ...sideKeys(measure === WINS ? ["above 50%", "below 50%"] : ["ahead", "behind"]),
    ...(best ? [{ look: "best", label: "the highest" }] : []),
  ];
  return figure(title, note, [scrolling(title, table), numbers], keys);
}
