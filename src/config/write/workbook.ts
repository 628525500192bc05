import { strToU8, zipSync } from "fflate";
import { cellName } from "../read/grid.js";
import { eachRow, isUncalculated, RELATIONS, WORKBOOK, WorkbookParts } from "../read/workbook-parts.js";
import { childOf, mapElements, type XmlElement } from "../read/xml.js";
import { byRow, type CellChange } from "./cell-change.js";
import { type Splice, spliced } from "./splice.js";

type Place = Pick<CellChange, "row" | "column">;

/**
 * The same workbook, with its other sheets and formats, but for these cells of one sheet. The formulas of that sheet
 * become their stored values, so that a recalculation leaves every other cell as it was read.
 */
export function editedWorkbook(bytes: Buffer, title: string, changes: readonly CellChange[]): Buffer {
  const { workbook, part, sheet } = editedSheet(bytes, title, changes);
  const without = (name: string, element: string): Uint8Array =>
    withElements(workbook.text(name), element, (tag) => (tag.includes("calcChain") ? "" : tag));
  // The list of formulas names cells that no longer have one, and those of other sheets must be worked out anew.
  const { "xl/calcChain.xml": _, ...parts } = workbook.parts;
  const edited = {
    ...parts,
    [part]: strToU8(sheet),
    [RELATIONS]: without(RELATIONS, "Relationship"),
    "[Content_Types].xml": without("[Content_Types].xml", "Override"),
    [WORKBOOK]: withElements(workbook.text(WORKBOOK), "calcPr", (tag) =>
      tag.replace(/\sfullCalcOnLoad=["']\w*["']/, "").replace("calcPr", '$& fullCalcOnLoad="1"'),
    ),
  };
  return Buffer.from(zipSync(edited, { mtime: "2000-01-01T00:00" }));
}

/** The cells that have a formula, and none after `editedWorkbook`. The changed ones are among them. */
export const formulasLost = (bytes: Buffer, title: string, changes: readonly CellChange[]): Place[] =>
  editedSheet(bytes, title, changes).lost;

function withElements(xml: string, name: string, change: (old: string) => string): Uint8Array {
  const splices = mapElements(xml, name, ({ start, end }) => ({ start, end, text: change(xml.slice(start, end)) }));
  return strToU8(spliced(xml, splices));
}

function editedSheet(
  bytes: Buffer,
  title: string,
  changes: readonly CellChange[],
): { workbook: WorkbookParts; part: string; sheet: string; lost: Place[] } {
  const workbook = new WorkbookParts("the workbook to change", bytes);
  const part = workbook.sheets.find((sheet) => sheet.title === title)?.part;
  if (part === undefined) throw new Error(`there is no sheet ${title}`);
  const xml = workbook.text(part);
  const source = (element?: XmlElement): string => (element ? xml.slice(element.start, element.end) : "");
  const rows = byRow(changes);
  const [splices, lost]: [Splice[], Place[]] = [[], []];
  eachRow(xml, (row, cells, line) => {
    const own = rows.get(row) ?? new Map<number, number>();
    const losing = cells.filter(({ column, element }) =>
      own.has(column) ? childOf(element, "f") : rows.size > 0 && mayChange(element),
    );
    if (own.size + losing.length === 0) return;
    const { prefix } = line;
    const olds = new Map(cells.map(({ column, element }) => [column, element]));
    const texts = new Map(cells.map(({ column, element }) => [column, source(element)]));
    const write = (column: number, type: string | undefined, content: string): void => {
      const style = Number(olds.get(column)?.attributes.s ?? 0);
      const attributes = `r="${cellName(row, column)}"${style ? ` s="${style}"` : ""}${type ? ` t="${type}"` : ""}`;
      texts.set(column, `<${prefix}c ${attributes}>${content}</${prefix}c>`);
    };
    for (const { column, element } of losing) {
      lost.push({ row, column });
      write(column, element.attributes.t, source(childOf(element, "is") ?? childOf(element, "v")));
    }
    for (const [column, value] of own) write(column, undefined, `<${prefix}v>${value}</${prefix}v>`);
    const content = [...texts].sort(([a], [b]) => a - b).map(([, text]) => text);
    const opening = xml.slice(line.start, line.opened).replace(/\/>$/, ">");
    splices.push({ start: line.start, end: line.end, text: `${opening}${content.join("")}</${prefix}row>` });
  });
  return { workbook, part, sheet: spliced(xml, splices), lost };
}

/**
 * Through names and other sheets, any formula but plain arithmetic may depend on any cell. One with no result has no
 * number to keep, but can't stay where it is shared with other cells.
 */
function mayChange(cell: XmlElement): boolean {
  const formula = childOf(cell, "f");
  if (!formula) return false;
  const isShared = (formula.attributes.t ?? "normal") !== "normal";
  return isShared || (!isUncalculated(cell) && /[^-+*/^%().\d\s]/.test(formula.text));
}
