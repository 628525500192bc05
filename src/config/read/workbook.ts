import { getFormatFromId, format, isDateFormat, isPercentFormat, isValidFormat } from "numfmt";
import { InputError } from "../../contract/errors.js";
import { plainNumber } from "../../output/numbers.js";
import { type Cells, checkSize, UNCALCULATED } from "./grid.js";
import { eachRow, isUncalculated, WORKBOOK, WorkbookParts } from "./workbook-parts.js";
import { childOf, mapElements, type XmlElement } from "./xml.js";

const LAST_BUILT_IN_FORMAT = 58;
const DAY = 86_400_000;

export function sheetsOf(file: string, bytes: Buffer): Cells[] {
  try {
    const workbook = new WorkbookParts(file, bytes);
    if (workbook.sheets.length === 0) throw new InputError(`${file}: it has no sheet with cells`);
    const valueOf = cellReader(workbook);
    let spanned = 0;
    return workbook.sheets.map(({ title, hidden, part }) => {
      const name = workbook.sheets.length > 1 ? `${file}, sheet ${title}` : file;
      const rows: unknown[][] = [];
      eachRow(workbook.text(part), (row, cells) => {
        for (const { column, element } of cells) {
          const value = valueOf(element);
          if (value === "") continue;
          spanned += Math.max(0, row + 1 - rows.length) + Math.max(0, column + 1 - (rows[row]?.length ?? 0));
          checkSize(name, { rows: row + 1, columns: column + 1, cells: spanned });
          while (rows.length <= row) rows.push([]);
          while (rows[row].length < column) rows[row].push(null);
          rows[row][column] = value;
        }
      });
      return { name, title, hidden, rows };
    });
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${file}: it is damaged, or no .xlsx workbook; save it as .xlsx or .csv`);
  }
}

/** It gives "" for an empty cell, and an error as its text. */
function cellReader(workbook: WorkbookParts): (cell: XmlElement) => unknown {
  const texts = mapElements(workbook.optionalText("sharedStrings"), "si", (text) => plain(runsOf(text)));
  const meanings = meaningsOfStyles(workbook);
  return (cell) => {
    if (isUncalculated(cell)) return UNCALCULATED;
    const { t: type = "n", s: style = 0 } = cell.attributes;
    const inline = childOf(cell, "is");
    const stored = plain(inline ? runsOf(inline) : (childOf(cell, "v")?.text ?? ""));
    if (stored === "") return type === "e" ? UNCALCULATED : "";
    const number = Number(stored);
    if (type === "s" && !(number in texts)) throw new Error(`there is no text ${stored}`);
    if (type === "s") return texts[number];
    if (type === "b") return stored === "1" || stored === "true";
    if (type === "d") return new Date(stored);
    if (type !== "n" || !Number.isFinite(number)) return stored;
    return meanings[Number(style)]?.(number) ?? number;
  };
}

/** Without the reading aids that Japanese texts carry. */
const runsOf = ({ children }: XmlElement): string =>
  children.map((child) => (child.name === "t" ? child.text : child.name === "r" ? runsOf(child) : "")).join("");

/** Characters that XML can't hold are written like `_x000D_`. */
const plain = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))).trim();

function meaningsOfStyles(workbook: WorkbookParts): ReturnType<typeof meaningIn>[] {
  const styles = workbook.optionalText("styles");
  const listed = (name: string): XmlElement["attributes"][] =>
    mapElements(styles, name, ({ children }) => children.map(({ attributes }) => attributes)).flat();
  const own = new Map(listed("numFmts").map(({ numFmtId, formatCode }) => [Number(numFmtId), formatCode]));
  const [isFrom1904 = false] = mapElements(workbook.text(WORKBOOK), "workbookPr", ({ attributes: { date1904 } }) =>
    ["1", "true"].includes(date1904 ?? ""),
  );
  return listed("cellXfs").map(({ numFmtId = 0 }) => {
    const id = Number(numFmtId);
    return meaningIn(own.get(id) ?? getFormatFromId(id <= LAST_BUILT_IN_FORMAT ? id : 0), isFrom1904);
  });
}

/** What a number means in this format. A percentage is a text such as `+50%`, in full and with a decimal point. */
function meaningIn(pattern: string, isFrom1904: boolean): (value: number) => number | string | Date {
  if (!isValidFormat(pattern)) return (value) => value;
  const dayZero = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  if (isDateFormat(pattern)) return (value) => new Date(dayZero + Math.round(value * DAY));
  if (!pattern.includes("%")) return (value) => value;
  // A sign in quotes is only a label.
  const scale = isPercentFormat(pattern) ? 100 : 1;
  return (value) => {
    const shown = format(pattern, value, { throws: false });
    if (!shown.includes("%")) return value;
    // A minus may also be shown by brackets or a colour.
    const sign = value < 0 || /^\D*[-−]/.test(shown) ? "-" : /^\D*\+/.test(shown) ? "+" : "";
    return `${sign}${plainNumber(Number((Math.abs(value) * scale).toPrecision(15)))}%`;
  };
}
