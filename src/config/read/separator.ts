import Papa from "papaparse";

/** Of two that fit equally well, the first wins: a comma is the likeliest to be part of a cell. */
const SEPARATORS = ["\t", ";", "|", ","];

const SAMPLE = { characters: 2 ** 18, lines: 200 };

const QUOTED_CELL = /(?<=^|[,;\t|]) *"[^"]*(?:""[^"]*)*"/gm;
const DECIMAL_CELL = /(?<=[;\t|]) *[-+x×]?\d+,\d+ ?[%x×]?(?=[;\t|]|$)/gm;
/** Unlike the comma of a sentence. */
const TABULAR = /\t|[,;|](?! \p{L})/u;

/** Papa Parse goes by how evenly ten lines split, which titles and ragged rows upset. So it gets the table as one line. */
export function separatorOf(text: string): string {
  const lines = text
    .slice(0, SAMPLE.characters)
    .replace(QUOTED_CELL, "x")
    .replace(DECIMAL_CELL, "x")
    .split("\n")
    .filter((line) => !/^\s*(#[ #]|$)/.test(line))
    .slice(0, SAMPLE.lines);
  // A header such as `name, hp` looks like a sentence, but the row below it has commas too.
  const tabular = lines.filter(
    (line, i) => TABULAR.test(line) || (TABULAR.test(lines[i + 1] ?? "") && lines[i + 1].includes(",")),
  );
  const table = tabular.length > 1 ? tabular : lines;
  // That of a list within a cell is missing at least from the header.
  const counts = SEPARATORS.map((separator) => table.filter((line) => line.includes(separator)).length);
  const delimitersToGuess = SEPARATORS.filter((_, i) => counts[i] === Math.max(...counts));
  return Papa.parse(table.join(" "), { delimitersToGuess, newline: "\n", preview: 1 }).meta.delimiter;
}
