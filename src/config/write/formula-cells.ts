// The formulas of a workbook, each with the cells that it reads.
import { posix } from "node:path";
import { eachRow, WORKBOOK, type WorkbookParts } from "../read/workbook-parts.js";
import { childOf, mapElements } from "../read/xml.js";
import { type Area, areaOf, referencesIn, shifted } from "./formula.js";

/** A cell, on the sheet with this title. */
export interface Place {
  readonly sheet: string;
  readonly row: number;
  readonly column: number;
}

export interface SheetArea extends Area {
  readonly sheet: string;
}

export interface Formula extends Place {
  /** Written out, also where the file has it only in the first of the cells that share it. */
  readonly text: string;
  /** That first cell's formula, if it is another. */
  readonly sharedFrom?: Formula;
  /** The cells that it fills: its own, or all those of an array. */
  readonly fills: readonly Place[];
  readonly reads: readonly SheetArea[] | "anything";
}

interface Table extends SheetArea {
  readonly name: string;
  readonly headers: readonly string[];
}

export const keyOf = ({ sheet, row, column }: Place): string => `${row} ${column} ${sheet}`;

export const isWithin = ([first, last]: readonly [number, number], at: number): boolean => first <= at && at <= last;

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function tablesIn(workbook: WorkbookParts): Table[] {
  return workbook.sheets.flatMap(({ title, part }) => {
    const folder = posix.dirname(part);
    const relations = `${folder}/_rels/${posix.basename(part)}.rels`;
    if (!Object.hasOwn(workbook.parts, relations)) return [];
    return mapElements(workbook.text(relations), "Relationship", ({ attributes }) => attributes)
      .filter(({ Type }) => Type?.endsWith("/table"))
      .flatMap(({ Target = "" }) =>
        mapElements(workbook.text(posix.resolve("/", folder, Target).slice(1)), "table", (table) => ({
          ...areaOf(table.attributes.ref ?? ""),
          sheet: title,
          name: table.attributes.displayName ?? "",
          headers: childOf(table, "tableColumns")?.children.map(({ attributes }) => attributes.name ?? "") ?? [],
        })),
      );
  });
}

/** What `Units[[#This Row],[hp]]` stands for in this row. In doubt it is more, never less. */
function partOf(table: Table, parts: readonly string[], row: number): SheetArea {
  const named = parts
    .filter((part) => !/^#(?:This Row|All|Data|Headers|Totals)$/i.test(part))
    .map((part) => table.headers.findIndex((header) => isSame(header, part)));
  const [first] = table.columns;
  return {
    sheet: table.sheet,
    rows: parts.some((part) => isSame(part, "#This Row")) ? [row, row] : table.rows,
    columns:
      named.length === 0 || named.includes(-1)
        ? table.columns
        : [first + Math.min(...named), first + Math.max(...named)],
  };
}

function readerOf(workbook: WorkbookParts): (text: string, at: Place) => Formula["reads"] {
  const titles = workbook.sheets.map(({ title }) => title);
  const tables = tablesIn(workbook);
  const names = mapElements(workbook.text(WORKBOOK), "definedName", ({ attributes: { name = "" }, text }) => ({
    name,
    text,
  }));
  /** `within` are the names that led here. `undefined` stands for cells that can't be told. */
  const areasIn = (text: string, at: Place, within: readonly string[]): (SheetArea | undefined)[] =>
    referencesIn(text).flatMap((reference) => {
      if (reference.kind === "anything") return undefined;
      if (reference.kind === "area") {
        const { sheet = at.sheet, area, isRelative } = reference;
        if (isRelative && within.length > 0) return undefined;
        const sheets = titles.filter((title) => sheet.includes(":") || isSame(title, sheet));
        return sheets.map((title) => ({ ...area, sheet: title }));
      }
      const table = tables.find(({ name }) => isSame(name, reference.name));
      if (table) return partOf(table, reference.parts, at.row);
      const defined = names.filter(({ name }) => isSame(name, reference.name));
      if (defined.length === 0 || within.includes(reference.name)) return undefined;
      return defined.flatMap((each) => areasIn(each.text, at, [...within, reference.name]));
    });
  return (text, at) => {
    const areas = areasIn(text, at, []);
    return areas.every((area) => area !== undefined) ? areas : "anything";
  };
}

export function formulasIn(workbook: WorkbookParts): Formula[] {
  const readsOf = readerOf(workbook);
  const formulas: Formula[] = [];
  for (const { title: sheet, part } of workbook.sheets) {
    const shared = new Map<string | undefined, Formula>();
    let arrays: { area: Area; fills: Place[] }[] = [];
    eachRow(workbook.text(part), (row, cells) => {
      arrays = arrays.filter(({ area }) => row <= area.rows[1]);
      for (const { column, element } of cells) {
        const place = { sheet, row, column };
        const array = arrays.find(({ area }) => isWithin(area.columns, column));
        array?.fills.push(place);
        const formula = childOf(element, "f");
        if (array || !formula) continue;
        const { t: type, si, ref } = formula.attributes;
        const sharedFrom = type === "shared" && formula.text === "" ? shared.get(si) : undefined;
        const text = sharedFrom
          ? shifted(sharedFrom.text, row - sharedFrom.row, column - sharedFrom.column)
          : formula.text;
        const fills = [place];
        const reads = text === "" ? "anything" : readsOf(text, place);
        const found: Formula = { ...place, text, sharedFrom, fills, reads };
        formulas.push(found);
        if (type === "shared" && !sharedFrom) shared.set(si, found);
        if ((type === "array" || type === "dataTable") && ref) arrays.push({ area: areaOf(ref), fills });
      }
    });
  }
  return formulas;
}
