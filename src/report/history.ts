import { type Row, intervalIn, tableOf } from "../contract/table.js";
import { capitalised } from "../output/words.js";
import { groupsOf } from "../util/lists.js";
import { grid } from "./charts/figure.js";
import { intervalChart } from "./charts/intervals.js";
import { lineChart } from "./charts/lines.js";
import { isBad } from "./charts/verdicts.js";
import { documentOf } from "./document.js";
import { Html, markup } from "./html.js";
import { BALANCE_FIGURES } from "./sections/compare.js";
import { firstOf, labelled, measureInWords, unitOf } from "./sections/reading.js";
import { tableHtml } from "./tables.js";
import { glossaryOf } from "./terms.js";

const MOST_CHARTS = 60;

function chartOf(rows: readonly Row[]): Html {
  const vertices = rows.map((row, i) => ({
    x: i + 1,
    y: Number(row.value),
    ...(row.value_low !== null && intervalIn(row, "value")),
  }));
  const when = ({ date, commit }: Row): string =>
    `${String(date).slice(0, 10)}${commit ? ` (${String(commit).slice(0, 7)})` : ""}`;
  const last = rows[rows.length - 1];
  const ofBalance = BALANCE_FIGURES.get(String(last.measure));
  const { words: measure, unit } = ofBalance ?? { words: measureInWords(last.measure), unit: unitOf(last.measure) };
  const figure = labelled(last, `${last.subject}, ${measure}`);
  // A check's name says what it demands, which may not be so.
  const title = last.verdict
    ? `${capitalised(String(last.verdict))}: ${ofBalance ? figure : `the check “${last.subject}”`}`
    : figure;
  if (rows.length > 1) {
    const note = `${last.config}, from ${when(rows[0])} to ${when(last)}.`;
    return lineChart(title, [vertices], { x: "entry", y: measure, unit, note });
  }
  const [{ y: value, low = value, high = value }] = vertices;
  const note = `${last.config}, on ${when(last)}.`;
  return intervalChart(title, [{ label: measure, value, low, high }], { measure: "", unit, note });
}

/** A page with each figure of a history over time. */
export function historyPage(name: string, rows: readonly Row[]): string {
  const series = groupsOf(
    rows.filter(({ value }) => Number.isFinite(value)),
    ({ config, variant, subject, measure }) => JSON.stringify([config, variant, subject, measure]),
  ).map(([, own]) => own);
  const charts = firstOf(MOST_CHARTS, series, chartOf, (own) => own.some(isBad));
  return documentOf(
    name,
    markup`<header><h1>${name}</h1><p class="note">Each figure over time. The band is its interval. A check or a unit type is titled with its latest verdict.</p></header><section>${grid(charts)}${glossaryOf()}</section><section>${tableHtml(tableOf("history", rows.toReversed()), 0)}</section>`,
  );
}
