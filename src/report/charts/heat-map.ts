import { percent } from "../../output/numbers.js";
import { Html, markup } from "../html.js";
import { figure, type Key, scrolling } from "./figure.js";

/** How far from ½ each deeper shade begins. It is the same in every map. */
const STEPS = [0.02, 0.05, 0.1, 0.2, 0.35];

/** So many columns have room for their figures on a phone, and for names of so many letters. */
const ROOMY = 6;
const LETTERS = 32;

function shadeOf(score: number): string {
  const depth = STEPS.filter((step) => Math.abs(score - 0.5) >= step - 1e-9).length;
  return depth === 0 ? "shade" : `shade ${score > 0.5 ? "high" : "low"}${depth}`;
}

const KEYS: Key[] = [0.1, 0.25, 0.35, 0.42, 0.47, 0.5, 0.53, 0.58, 0.65, 0.75, 0.9].map((score) => ({
  look: shadeOf(score),
  label: percent(score, 0),
}));

export interface Tiles {
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  /** What the rows are, and what the columns. */
  readonly titles: readonly [string, string];
  scoreAt(row: number, column: number): number | undefined;
  /** The row and the column of a tile to ring. */
  readonly best?: readonly [number, number];
}

/** Scores on a grid. Where the columns are the rows again and their names are long, they go by number. */
export function heatMap(
  title: string,
  note: string | undefined,
  { rows, columns, titles, scoreAt, best }: Tiles,
): Html {
  const isCrowded = columns.some(({ length }) => length * columns.length > LETTERS);
  const byNumber = rows === columns && isCrowded;
  const head = columns.map((name, i) => markup`<th scope="col"><span class="label">${byNumber ? i + 1 : name}</span>`);
  const body = rows.map((name, row) => {
    const cells = columns.map((_, column) => {
      const score = scoreAt(row, column);
      if (score === undefined) return markup`<td>`;
      const ring = best?.[0] === row && best[1] === column && " best";
      return markup`<td class="${shadeOf(score)}${ring}">${percent(score, columns.length > ROOMY ? 0 : 1)}`;
    });
    return markup`<tr><th scope="row"><span class="label">${byNumber && `${row + 1}. `}${name}</span>${cells}`;
  });
  const table = markup`<table class="map${columns.length > ROOMY && " dense"}"><thead><tr><th rowspan="2" scope="col">${titles[0]}<th colspan="${columns.length}" scope="colgroup">${titles[1]}<tr>${head}<tbody>${body}</table>`;
  return figure(title, note, scrolling(title, table), [
    ...KEYS,
    ...(best ? [{ look: "best", label: "the best" }] : []),
  ]);
}
