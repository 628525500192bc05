import CliTable from "cli-table3";
import type { Cell, Table } from "../contract/table.js";
import { grouped } from "../util/text.js";
import { printable } from "./safe-text.js";

/** What a study shows a person: paragraphs and tables. A table's `name` is that of the file with all its rows. */
export type Block = string | Table;

const MOST_ROWS = 60;

const NO_LINES = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"]
    .flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`])
    .map((part) => [part, ""]),
);

const shown = (cell: Cell): string => printable(cell === null ? "" : typeof cell === "number" ? grouped(cell) : cell);

function drawTable({ name, columns, rows }: Table): string {
  const isNumeric = (i: number): boolean => rows.every((row) => /^([-+]?\d|$)/.test(String(row[i] ?? "")));
  const table = new CliTable({
    head: columns.map(printable),
    chars: { ...NO_LINES, middle: "  " },
    colAligns: columns.map((_, i) => (isNumeric(i) ? "right" : "left")),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  table.push(...rows.slice(0, MOST_ROWS).map((row) => row.map(shown)));
  const more = rows.length > MOST_ROWS ? `\n… and ${grouped(rows.length - MOST_ROWS)} more rows in ${name}.csv` : "";
  return table.toString().replace(/ +$/gm, "") + more;
}

export function drawBlocks(blocks: readonly Block[]): string {
  return blocks.map((block) => (typeof block === "string" ? printable(block) : drawTable(block))).join("\n\n");
}
