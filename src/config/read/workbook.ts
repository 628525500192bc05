import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { InputError } from "../../contract/errors.js";
import { mapValues } from "../../util/json.js";
import { type Cells, UNCALCULATED } from "./grid.js";

const MOST_UNPACKED_BYTES = 16 * 2 ** 20;

const CELL = /<((?:\w+:)?)c\b([^<>]*)(?<!\/)>([^]*?)(<\/\1c>|$)/g;
export const SHEET = /<(?:\w+:)?sheet\b[^<>]*>(?:\s*<\/(?:\w+:)?sheet>)?/g;

export const attribute = (tag: string, name: string): string | undefined =>
  new RegExp(`[\\s:]${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1];

/** The reader would give an error, and a formula without a value, as an empty cell. This makes them texts. */
function withFaultsAsText(sheet: string): string {
  return sheet.replace(CELL, (cell, prefix: string, attributes: string, content: string) => {
    const [type, value] = [attribute(attributes, "t"), /<(?:\w+:)?v\b[^<>]*>([^<]+)/.exec(content)?.[1]];
    const isUncalculated =
      /<(?:\w+:)?f\b/.test(content) && value === undefined && (type !== "str" || !/<(?:\w+:)?v\b/.test(content));
    if (type !== "e" && !isUncalculated) return cell;
    const others = attributes.replace(/\st\s*=\s*["']\w*["']/, "");
    return `<${prefix}c${others} t="str"><${prefix}v>${value ?? UNCALCULATED}</${prefix}v></${prefix}c>`;
  });
}

/** The reader knows no hidden sheets, and fails on those that hold only a chart. */
function withPlainSheets(workbook: string, relations: string): { workbook: string; hidden: boolean[] } {
  const charts = (relations.match(/<[^<>]*\/(?:chart|dialog|xl\w*Macro)sheet["'][^<>]*>/g) ?? []).map((tag) =>
    attribute(tag, "Id"),
  );
  const plain = workbook.replace(SHEET, (tag) => (charts.includes(attribute(tag, "id")) ? "" : tag));
  return {
    workbook: plain,
    hidden: (plain.match(SHEET) ?? []).map((tag) => /hidden/i.test(attribute(tag, "state") ?? "")),
  };
}

export async function sheetsOf(file: string, bytes: Buffer): Promise<Cells[]> {
  let size = 0;
  try {
    const parts = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if ((size += originalSize) > MOST_UNPACKED_BYTES)
          throw new InputError(`${file}: it unpacks to more than the limit of ${MOST_UNPACKED_BYTES / 2 ** 20} MB`);
        return /\.(xml|rels)$/.test(name);
      },
    });
    const texts = mapValues(parts, (part) => strFromU8(part));
    const { workbook, hidden } = withPlainSheets(texts["xl/workbook.xml"], texts["xl/_rels/workbook.xml.rels"]);
    const mended = mapValues({ ...texts, "xl/workbook.xml": workbook }, (text) =>
      strToU8(text.includes("sheetData") ? withFaultsAsText(text) : text),
    );
    const sheets = await readExcelFile(Buffer.from(zipSync(mended, { level: 0 })));
    if (sheets.length === 0) throw new InputError(`${file}: it has no sheet with cells`);
    return sheets.map(({ sheet, data }, i) => ({
      name: sheets.length > 1 ? `${file}, sheet ${sheet}` : file,
      title: sheet,
      hidden: hidden[i],
      rows: data,
    }));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${file}: it is damaged, or no .xlsx workbook; save it as .xlsx or .csv`);
  }
}
