import { intervalIn, type Row } from "../../contract/table.js";
import { type Content, type Html, markup } from "../html.js";
import { figure, scrolling, type Tone } from "./figure.js";
import type { Estimated } from "./intervals.js";

// The values of the tables' verdict columns.
const GOOD = ["pass", "met", "better", "fair", "supported", "best", "wins"];
const BAD = [
  "fail",
  "missed",
  "out of reach",
  "worse",
  "dominant",
  "useless",
  "strong",
  "weak",
  "refuted",
  "loses",
  "favours seat 1",
  "favours seat 2",
  "favoured",
  "handicapped",
];

export const toneOf = (verdict: unknown): Tone =>
  GOOD.includes(String(verdict)) ? "good" : BAD.includes(String(verdict)) ? "bad" : "open";

export const isBad = ({ verdict }: Row): boolean => toneOf(verdict) === "bad";

export const verdictInWords = ({ sure, verdict }: Row): string =>
  `${sure === "no" && verdict !== "inconclusive" ? "probably " : ""}${verdict}`;

/** A row's figure in one column, tagged with the row's verdict. */
export function judged(label: unknown, row: Row, column: string, tag = String(row.verdict)): Estimated {
  return { label: String(label), ...intervalIn(row, column), tag, tone: toneOf(row.verdict) };
}

/** A cell that is sorted by this number, and not by its text. */
export const sortKey = (key: number, content: Content): Html => markup`<data value="${key}">${content}</data>`;

/** A small table for reading, whose rows begin with their names. On a phone, each cell is labelled in place of the head. */
export function wordTable(
  title: string,
  head: readonly string[],
  rows: readonly Content[][],
  note?: string,
  isSortable = false,
): Html {
  const body = rows.map(
    ([name, ...cells]) =>
      markup`<tr><th scope="row" data-head="${typeof name === "number" && head[0]}"><span class="label">${name}</span>${cells.map((cell, i) => markup`<td data-head="${cells.length > 1 && head[i + 1]}">${cell}`)}`,
  );
  const heads = head.map((name) => markup`<th scope="col">${isSortable ? markup`<button>${name}</button>` : name}`);
  const table = markup`<table class="words${isSortable && " sortable"}"><thead><tr>${heads}<tbody>${body}</table>`;
  return figure(title, note, scrolling(title, table));
}
