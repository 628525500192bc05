import { type Content, Html, markup } from "../html.js";

/** What a colour says, in every chart: good for whoever the chart is about, bad for them, or neither. */
export type Tone = "good" | "bad" | "open" | "plain";

/** One entry of a chart's key. `look` is the class of its swatch. */
export interface Key {
  readonly look: string;
  readonly label: string;
}

/** Charts are laid out by the browser, so that labels wrap at any width and are never cut. */
export function figure(title: string, caption: string | undefined, body: Content, keys: readonly Key[] = []): Html {
  const legend = keys.map(({ look, label }) => markup`<span><i class="${look}"></i>${label}</span>`);
  return markup`<figure class="chart"><figcaption><b>${title}</b>${caption && markup` <span>${caption}</span>`}</figcaption>${keys.length > 0 && markup`<p class="keys">${legend}</p>`}${body}</figure>`;
}

export const note = (text: Content): Html => markup`<p class="note">${text}</p>`;

export const grid = (charts: readonly Content[]): Content =>
  charts.some(Boolean) && markup`<div class="grid">${charts}</div>`;

/** For what is long, and seldom read. */
export const folded = (title: string, content: Content): Html =>
  markup`<details><summary>${title}</summary>${content}</details>`;

export const chip = (text: string, tone: Tone): Html => markup`<span class="chip ${tone}">${text}</span>`;

/** What may be wider than the page scrolls, by keyboard too. */
export const scrolling = (label: string, content: Content): Html =>
  markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}">${content}</div>`;

/** The agent's colour, and its opponent's. */
export const SIDE_TONES = ["good", "bad"] as const;

export const sideKeys = (names: readonly string[]): Key[] => names.map((label, i) => ({ look: SIDE_TONES[i], label }));
