import { type Row, intervalIn, tableOf } from "../contract/table.js";
import { columnInWords } from "../output/words.js";
import { groupsOf } from "../util/lists.js";
import { grid } from "./charts/figure.js";
import { lineChart } from "./charts/lines.js";
import { documentOf } from "./document.js";
import { Html, markup } from "./html.js";
import { unitOf, labelled, firstOf } from "./sections/reading.js";
import { tableHtml } from "./tables.js";

const MOST_CHARTS = 60;

function chartOf(title: string, rows: readonly Row[]): Html {
  const vertices = rows.map((row, i) => ({
    x: i + 1,
    y: Number(row.value),
    ...(row.value_low !== null && intervalIn(row, "value")),
  }));
  const when = ({ date, commit }: Row): string =>
    `${String(date).slice(0, 10)}${commit ? ` (${String(commit).slice(0, 7)})` : ""}`;
  const { measure } = rows[0];
  return lineChart(title, [vertices], {
    x: "entry",
    y: columnInWords(String(measure)),
    unit: unitOf(measure),
    note: `From ${when(rows[0])} to ${when(rows[rows.length - 1])}.`,
  });
}

/** A page with each figure of a history over time. */
export function historyPage(name: string, rows: readonly Row[]): string {
  const series = groupsOf(
    rows.filter(({ value }) => Number.isFinite(value)),
    (row) => `${row.config}: ${labelled(row, row.subject)}, ${columnInWords(String(row.measure))}`,
  );
  const charts = firstOf(MOST_CHARTS, series, ([title, own]) => chartOf(title, own));
  return documentOf(
    name,
    markup`<header><h1>${name}</h1><p class="note">Each figure over time. The band is its interval.</p></header><section>${grid(charts.slice(0, -1))}<p class="note">${charts.at(-1)}</p></section><section>${tableHtml(tableOf("history", rows.toReversed()), 0)}</section>`,
  );
}
