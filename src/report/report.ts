import type { Cell, Table } from "../contract/table.js";
import { plainNumber } from "../output/numbers.js";
import type { Result } from "../store/result.js";
import { counted, grouped } from "../util/text.js";
import { documentOf, viewerOf } from "./document.js";
import { type Content, type Html, markup } from "./html.js";
import { balanceSections } from "./sections/balance.js";
import { claimsSections } from "./sections/claims.js";
import { compareSections } from "./sections/compare.js";
import { gateSections } from "./sections/gate.js";
import type { Section } from "./sections/reading.js";
import { runSections } from "./sections/run.js";
import { tuneSections } from "./sections/tune.js";

const SECTIONS = new Map([
  ["run", runSections],
  ["gate", gateSections],
  ["tune", tuneSections],
  ["balance", balanceSections],
  ["claims", claimsSections],
  ["compare", compareSections],
]);

/** The first table is the main one, and may have more cells than the others. */
const MOST_CELLS = { main: 40_000, other: 8000 };
const MOST_CONFIG_CHARACTERS = 200_000;

function tableHtml({ name, columns, rows }: Table, place: number): Html {
  const shown = rows.slice(0, Math.ceil(MOST_CELLS[place === 0 ? "main" : "other"] / columns.length));
  const cell = (value: Cell): Html =>
    typeof value === "string"
      ? markup`<td class="text">${value}`
      : markup`<td>${value === null ? "" : plainNumber(value)}`;
  const count =
    shown.length < rows.length
      ? `the first ${grouped(shown.length)} of ${counted(rows.length, "row")}`
      : counted(rows.length, "row");
  const header = columns.map(
    (column, i) => markup`<th ${typeof shown[0]?.[i] === "string" && markup`class="text"`}><button>${column}</button>`,
  );
  return markup`<details ${place === 0 && rows.length <= 60 && "open"}><summary>${name}.csv, ${count}</summary><div class="scroll"><table id="table-${name}"><thead><tr>${header}<tbody>${shown.map((row) => markup`<tr>${row.map(cell)}`)}</table></div></details>`;
}

function sectionHtml([heading, content]: Section): Content {
  const parts = content
    .filter(Boolean)
    .map((part) => (typeof part === "string" ? markup`<p class="note">${part}</p>` : part));
  return parts.length > 0 && markup`<section><h2>${heading}</h2>${parts}</section>`;
}

/** The report of any study. `command` is how the study was run. */
export function reportOf(result: Result, command?: string): string {
  const { study, config, game, findings, warnings, tables, games } = result;
  const title = `${config.name}: sparring ${study}`;
  const configText = JSON.stringify(config, null, 2);
  const sections: Section[] = [
    [
      "Findings",
      [
        markup`<ul id="findings">${findings.map((finding) => markup`<li>${finding}`)}${warnings.map((warning) => markup`<li class="warning">Warning: ${warning}`)}</ul>`,
        "Figures in brackets are 95% intervals.",
      ],
    ],
    ...(SECTIONS.get(study)?.(result) ?? []),
    ["Watch a game", [games.length > 0 && viewerOf(games)]],
    ["Tables", ["Click a column's name to sort by it.", ...tables.map(tableHtml)]],
    [
      "To reproduce this",
      [
        command !== undefined && markup`<pre>${command}</pre>`,
        configText.length > MOST_CONFIG_CHARACTERS
          ? "The config is too long to show; it is in run.json."
          : markup`<details><summary>The config, with every default filled in</summary><pre>${configText}</pre></details>`,
      ],
    ],
  ];
  return documentOf(
    title,
    markup`<header><h1>${config.name}</h1><p class="note">sparring ${study}, of the game ${game.name}, with seed ${config.seed}</p></header>${sections.map(sectionHtml)}`,
  );
}
