import { member } from "../../util/json.js";
import { type Content, Html, markup } from "../html.js";
import { chip, figure, scrolling, type Tone } from "./figure.js";

const TONES: Readonly<Record<string, Tone>> = {
  ...Object.fromEntries(["pass", "met", "better", "fair", "supported", "best", "wins"].map((word) => [word, "good"])),
  ...Object.fromEntries(
    ["fail", "missed", "out of reach", "worse", "dominant", "useless", "strong", "weak", "refuted", "loses"].map(
      (word) => [word, "bad"],
    ),
  ),
};

export const toneOf = (verdict: unknown): Tone =>
  (member(TONES, String(verdict)) as Tone | undefined) ?? (String(verdict).startsWith("favours") ? "bad" : "open");

export const verdictChip = (verdict: unknown): Html => chip(String(verdict), toneOf(verdict));

/** A small table for reading, whose rows begin with their names. */
export function wordTable(
  title: string,
  note: string | undefined,
  head: readonly string[],
  rows: readonly (readonly Content[])[],
): Html {
  const body = rows.map(
    ([name, ...cells]) =>
      markup`<tr><th scope="row"><span class="label">${name}</span>${cells.map((cell) => markup`<td>${cell}`)}`,
  );
  const table = markup`<table class="words"><thead><tr>${head.map((name) => markup`<th scope="col">${name}`)}<tbody>${body}</table>`;
  return figure(title, note, scrolling(title, table));
}
