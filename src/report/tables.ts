import type { Cell, Table } from "../contract/table.js";
import { plainNumber } from "../output/numbers.js";
import { counted, grouped } from "../util/text.js";
import { scrolling } from "./charts/figure.js";
import { Html, markup } from "./html.js";

/** The first table is the main one, and may have more cells than the others. */
const MOST_CELLS = { main: 40_000, other: 8000 };

export function tableHtml({ name, columns, rows, moreRows = 0 }: Table, place: number): Html {
  const shown = rows.slice(0, Math.ceil(MOST_CELLS[place === 0 ? "main" : "other"] / columns.length));
  const cell = (value: Cell): Html =>
    typeof value === "string"
      ? markup`<td class="text">${value}`
      : markup`<td>${value === null ? "" : plainNumber(value)}`;
  const count =
    shown.length < rows.length + moreRows
      ? `the first ${grouped(shown.length)} of ${counted(rows.length + moreRows, "row")}`
      : counted(rows.length, "row");
  const header = columns.map(
    (column, i) => markup`<th ${typeof shown[0]?.[i] === "string" && markup`class="text"`}><button>${column}</button>`,
  );
  return markup`<details><summary>${name}.csv, ${count}</summary>${scrolling(`${name}.csv`, markup`<table id="table-${name}" class="data"><thead><tr>${header}<tbody>${shown.map((row) => markup`<tr>${row.map(cell)}`)}</table>`)}</details>`;
}
