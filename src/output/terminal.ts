import { styleText } from "node:util";
import type { Cell, Table } from "../contract/table.js";
import { grouped } from "../util/text.js";
import { type Answer, nextInWords } from "./answer.js";
import { printable } from "./safe-text.js";
import CliTable from "cli-table3";
import wrapAnsi from "wrap-ansi";

/** What a study shows a person: paragraphs, findings and tables. A table's `name` is that of the file with all its rows. */
export type Block = string | Answer | Table;

export const isAnswer = (block: Block): block is Answer => typeof block !== "string" && "headline" in block;

export const MOST_ROWS = 60;

/** A block without what no screen would show. */
export function asShown(block: Block): Block {
  if (typeof block === "string" || isAnswer(block)) return block;
  const { rows, moreRows = 0 } = block;
  return { ...block, rows: rows.slice(0, MOST_ROWS), moreRows: moreRows + Math.max(0, rows.length - MOST_ROWS) };
}

const NO_LINES = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"]
    .flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`])
    .map((part) => [part, ""]),
);

const shown = (cell: Cell): string => printable(cell === null ? "" : typeof cell === "number" ? grouped(cell) : cell);

/** A table that is too wide is drawn in parts, each with the names that its rows begin with. */
function drawTable(table: Table, width: number): string {
  const { name, columns, rows, moreRows } = table;
  const labels = Math.max(
    1,
    columns.findIndex((_, i) => isNumeric(table, i)),
  );
  const part = (from: number, to: number): string => {
    const cut = <T>(cells: readonly T[]): T[] => [...cells.slice(0, labels), ...cells.slice(from, to)];
    return drawWhole({ name, columns: cut(columns), rows: rows.map(cut) });
  };
  const fits = (text: string): boolean => text.split("\n").every(({ length }) => length <= width);
  const parts: string[] = [];
  for (let from = labels, to; parts.length === 0 || from < columns.length; from = to) {
    for (to = columns.length; to > from + 1 && !fits(part(from, to));) to--;
    parts.push(part(from, to));
  }
  const more = moreRows ? `\n… and ${grouped(moreRows)} more rows in ${name}.csv` : "";
  return parts.join("\n\n") + more;
}

const isNumeric = ({ rows }: Table, i: number): boolean =>
  rows.every((row) => /^([-+]?\d|$)/.test(String(row[i] ?? "")));

function drawWhole(whole: Table): string {
  const { columns, rows } = whole;

  const table = new CliTable({
    head: columns.map(printable),
    chars: { ...NO_LINES, middle: "  " },
    colAligns: columns.map((_, i) => (isNumeric(whole, i) ? "right" : "left")),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  table.push(...rows.map((row) => row.map(shown)));
  return table.toString().replace(/ +$/gm, "");
}

/** Breaks at spaces. Each line keeps its indentation, and what is broken off gets `hang` more. */
export function wrapped(text: string, width: number, hang = ""): string {
  return text.replace(/^( *)(.+)$/gm, (line, indent: string, rest: string) =>
    line.length <= width
      ? line
      : indent +
        wrapAnsi(rest, Math.max(20, width - indent.length - hang.length)).replaceAll("\n", `\n${indent}${hang}`),
  );
}

/** Where text goes. */
export interface Screen {
  readonly width: number;
  readonly styled: boolean;
}

function drawAnswer(answer: Answer, { width, styled }: Screen): string {
  const { headline, advice, evidence } = answer;
  // A command isn't wrapped, so that it can be pasted.
  const next = nextInWords(answer);
  const part = (text: string, style?: "bold" | "dim"): string => {
    const lines = wrapped(printable(text), width);
    return styled && style ? styleText(style, lines, { validateStream: false }) : lines;
  };
  const details = [
    advice && part(`  ${advice}`),
    next && printable(`  ${next}`),
    evidence && part(`  ${evidence}`, "dim"),
  ];
  return [part(headline, "bold"), ...details].filter(Boolean).join("\n");
}

export function drawBlocks(blocks: readonly Block[], screen: Screen = { width: Infinity, styled: false }): string {
  const draw = (block: Block): string =>
    typeof block === "string"
      ? wrapped(printable(block), screen.width, "  ")
      : isAnswer(block)
        ? drawAnswer(block, screen)
        : drawTable(block, screen.width);
  return blocks.map(asShown).map(draw).join("\n\n");
}
