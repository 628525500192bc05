import { strFromU8, unzipSync } from "fflate";
import { InputError } from "../../contract/errors.js";
import { childOf, eachElement, mapElements, type XmlElement } from "./xml.js";

/** A workbook packs to about a tenth. */
const MOST_UNPACKED_BYTES = 100 * 2 ** 20;

export const WORKBOOK = "xl/workbook.xml";
export const RELATIONS = "xl/_rels/workbook.xml.rels";

/** The files within an .xlsx file. */
export class WorkbookParts {
  readonly parts: Record<string, Uint8Array>;
  /** Those with cells, and not those that hold only a chart. */
  readonly sheets: readonly { title: string; hidden: boolean; part: string }[];
  private readonly relations: readonly { id?: string; kind?: string; part: string }[];

  constructor(file: string, bytes: Buffer) {
    let total = 0;
    this.parts = unzipSync(bytes, {
      filter({ size, originalSize }) {
        if ((total += Math.max(size, originalSize)) <= MOST_UNPACKED_BYTES) return true;
        throw new InputError(`${file}: it unpacks to more than the limit of ${MOST_UNPACKED_BYTES / 2 ** 20} MB`);
      },
    });
    this.relations = mapElements(this.text(RELATIONS), "Relationship", ({ attributes: { Id, Type, Target = "" } }) => ({
      id: Id,
      kind: Type?.split("/").at(-1),
      part: Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`,
    }));
    const byId = new Map(this.relations.map((relation) => [relation.id, relation]));
    this.sheets = mapElements(this.text(WORKBOOK), "sheet", ({ attributes }) => {
      const { name = "", state = "" } = attributes;
      const relation = byId.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
      return relation?.kind === "worksheet" ? { title: name, hidden: /hidden/i.test(state), part: relation.part } : [];
    }).flat();
    if (new Set(this.sheets.map(({ part }) => part)).size < this.sheets.length) throw new Error("sheets share a part");
  }

  text(part: string): string {
    if (!Object.hasOwn(this.parts, part)) throw new Error(`${part} is missing`);
    return strFromU8(this.parts[part]);
  }

  /** Of a part that a workbook may do without. */
  optionalText(kind: "styles" | "sharedStrings"): string {
    const part = this.relations.find((relation) => relation.kind === kind)?.part ?? `xl/${kind}.xml`;
    return Object.hasOwn(this.parts, part) ? this.text(part) : "<none/>";
  }
}

export interface SheetCell {
  readonly column: number;
  readonly element: XmlElement;
}

/** A row or cell that doesn't name its place follows the one before it. */
export function eachRow(xml: string, visit: (row: number, cells: SheetCell[], element: XmlElement) => void): void {
  let row = -1;
  eachElement(xml, "row", (line) => {
    // The anchor of a button or a picture has a <row> too, with a number in it.
    if (line.children.length === 0 && line.text.trim() !== "") return;
    const elements = line.children.filter(({ name }) => name === "c");
    const named = line.attributes.r ?? elements[0]?.attributes.r?.replace(/^\D+/, "");
    row = named === undefined ? row + 1 : Number(named) - 1;
    if (!Number.isInteger(row) || row < 0) throw new Error(`${named} is no row`);
    let column = -1;
    const cells = elements.map((element) => {
      const { r } = element.attributes;
      column = r === undefined ? column + 1 : columnOf(r);
      return { column, element };
    });
    visit(row, cells, line);
  });
}

export function columnOf(name: string): number {
  const [letters] = /^[A-Z]+/.exec(name.toUpperCase()) ?? [];
  if (!letters) throw new Error(`${name} is no cell`);
  return [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Only a text can be an empty result. */
export function isUncalculated(cell: XmlElement): boolean {
  const stored = childOf(cell, "v") ?? childOf(cell, "is");
  const hasResult = stored && (stored.name === "is" || stored.text !== "" || cell.attributes.t === "str");
  return childOf(cell, "f") !== undefined && !hasResult;
}
