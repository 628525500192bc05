import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { printable } from "../../output/safe-text.js";
import { type Content, Html, markup } from "../html.js";
import { COLOURS } from "../page/colours.js";

const { document } = parseHTML("<!doctype html><html><body></body></html>");

/** Each chart is drawn for a screen and for a phone, as shrinking one would shrink its text too. */
const WIDTHS = { wide: 760, narrow: 350 };

export function shortened(label: string, most: number): string {
  const characters = [...printable(label).replaceAll("\n", " ")];
  return characters.length <= most
    ? characters.join("")
    : `${characters.slice(0, Math.ceil(most / 2) - 1).join("")}…${characters.slice(-Math.floor(most / 2)).join("")}`;
}

export function figure(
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

export function legendOf(series: readonly string[]): Plot.ScaleOptions {
  return {
    type: "categorical",
    domain: series,
    range: COLOURS,
    legend: series.length > 1,
    tickFormat: (name: string) => shortened(name, 44),
  };
}

export const namesOf = (items: readonly { series?: string }[]): string[] => [
  ...new Set(items.map(({ series = "" }) => series)),
];
export const axis = (label: string): Plot.ScaleOptions => ({ label: shortened(label, 56), labelArrow: "none" });
export const across = (label: string): Plot.ScaleOptions => ({ ...axis(label), labelAnchor: "center" });

export const grid = (charts: readonly Content[]): Content => markup`<div class="grid">${charts}</div>`;
