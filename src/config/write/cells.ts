import iconv from "iconv-lite";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { plainNumber } from "../../output/numbers.js";
import { cellName } from "../read/spreadsheet.js";
import { encodingOf } from "../read/text-file.js";
import { attribute, SHEET } from "../read/workbook.js";
import { exactEncodingOf } from "./text.js";

/** A new number for a cell. Rows and columns count from 0. */
export interface CellChange {
  readonly row: number;
  readonly column: number;
  readonly value: number;
}

/** The same CSV file, in its own encoding and with its own line ends, but for these cells. */
export function editedCsv(bytes: Buffer, delimiter: string, decimal: string, changes: readonly CellChange[]): Buffer {
  // Delimiters and digits are ASCII, so every other byte can stay what it is.
  const encoding = encodingOf(bytes) === "utf-16" ? exactEncodingOf(bytes) : "latin1";
  const field = new RegExp(
    `((?:\\uFEFF|\\xEF\\xBB\\xBF)? *(?:"(?:[^"]|"")*")?[^${delimiter}\\r\\n]*)([${delimiter}]|\\r\\n?|\\n|$)`,
    "g",
  );
  const textOf = (value: number): string => {
    // With three decimals, it might be read as thousands.
    const text = plainNumber(value)
      .replace(/^[1-9]\d*\.\d{3}$/, "$&0")
      .replace(".", decimal);
    return text.includes(delimiter) ? `"${text}"` : text;
  };
  let [row, column] = [0, 0];
  const text = iconv.decode(bytes, encoding, { stripBOM: false }).replace(field, (_, old: string, end: string) => {
    const own = changes.filter((change) => change.row === row);
    const cellAt = (at: number): string | undefined =>
      own.filter((change) => change.column === at).map(({ value }) => textOf(value))[0];
    // A line may end before its last, empty cells.
    const lacking = end === delimiter ? 0 : Math.max(column, ...own.map((change) => change.column)) - column;
    const cells = [cellAt(column) ?? old, ...Array.from({ length: lacking }, (_, i) => cellAt(column + i + 1) ?? "")];
    [row, column] = end === delimiter ? [row, column + 1] : [row + 1, 0];
    return cells.join(delimiter) + end;
  });
  return iconv.encode(text, encoding);
}

function withCell(sheet: string, { row, column, value }: CellChange): string {
  const name = cellName(row, column);
  const line = new RegExp(`(<((?:\\w+:)?)row\\b[^<>]*\\sr=["']${row + 1}["'][^<>]*>)([^]*?)(?=</\\2row>)`);
  return sheet.replace(line, (_, opening: string, prefix: string, content: string) => {
    const cells = content.match(/<((?:\w+:)?)c\b[^<>]*?(?:\/>|>[^]*?<\/\1c>)/g) ?? [];
    const nameOf = (cell: string): string => attribute(cell, "r") ?? "";
    const style = attribute(cells.find((cell) => nameOf(cell) === name)?.split(">")[0] ?? "", "s");
    const cell = `<${prefix}c r="${name}"${style ? ` s="${style}"` : ""}><${prefix}v>${value}</${prefix}v></${prefix}c>`;
    const all = [...cells.filter((other) => nameOf(other) !== name), cell];
    return (
      opening + all.sort((a, b) => nameOf(a).length - nameOf(b).length || (nameOf(a) < nameOf(b) ? -1 : 1)).join("")
    );
  });
}

/** The same workbook, with its other sheets and formats, but for these cells of one sheet. */
export function editedWorkbook(bytes: Buffer, title: string, changes: readonly CellChange[]): Buffer {
  const parts = unzipSync(bytes);
  const edit = (name: string, change: (text: string) => string): void =>
    void (parts[name] = strToU8(change(strFromU8(parts[name]))));
  const [WORKBOOK, RELATIONS] = ["xl/workbook.xml", "xl/_rels/workbook.xml.rels"];
  const plain = (text: string): string => text.replace(/&[#\w]+;|[&<>"']/g, "");
  const tag = strFromU8(parts[WORKBOOK])
    .match(SHEET)
    ?.find((each) => plain(/\sname=(["'])(.*?)\1/.exec(each)?.[2] ?? "") === plain(title));
  const relation = strFromU8(parts[RELATIONS])
    .match(/<[^<>]*>/g)
    ?.find((each) => attribute(each, "Id") === attribute(tag ?? "", "id"));
  const target = attribute(relation ?? "", "Target") ?? "";
  edit(target.startsWith("/") ? target.slice(1) : `xl/${target}`, (sheet) => changes.reduce(withCell, sheet));
  // The list of formulas may name a cell that no longer has one, and those that depend on a cell must be worked out anew.
  delete parts["xl/calcChain.xml"];
  for (const name of [RELATIONS, "[Content_Types].xml"])
    edit(name, (text) => text.replace(/<[^<>]*calcChain[^<>]*>/g, ""));
  edit(WORKBOOK, (text) =>
    text.replace(/\sfullCalcOnLoad=["']\w*["']/, "").replace(/<(\w+:)?calcPr\b/, '$& fullCalcOnLoad="1"'),
  );
  return Buffer.from(zipSync(parts, { mtime: "2000-01-01T00:00" }));
}
