import type { Cell, Table } from "../contract/table.js";
import { MOST_ROWS, xlsxOf } from "../output/xlsx.js";
import { gameColumns, GAMES } from "../runner/collectors/games-csv.js";
import { GamesReader, labelsByGame } from "../store/games-csv.js";
import type { OutputFolder } from "../store/output-folder.js";
import type { Result } from "../store/result.js";
import { grouped } from "../util/text.js";
import type { Notify } from "./options.js";

/** games.csv as a table, cut off just past what a sheet takes. */
async function gamesTable(output: OutputFolder, result: Result): Promise<Table> {
  const labelsOf = labelsByGame(result);
  const rows: Cell[][] = [];
  for await (const { game, pair, seat, result: outcome, score, reason, figures } of new GamesReader(
    output.partial,
    result,
  ).all()) {
    if (rows.push([game, ...labelsOf(game), pair, seat, outcome, score, reason, ...figures]) > MOST_ROWS) break;
  }
  return { name: "games", columns: gameColumns(result.game, Object.keys(result.variants[0].swept)), rows };
}

/** All tables that fit a sheet, with games.csv if .partial/ has one. */
export async function workbookOf(output: OutputFolder, result: Result, onNotice?: Notify): Promise<Buffer> {
  const tables = [...result.tables, ...(output.has(GAMES) ? [await gamesTable(output, result)] : [])];
  for (const { name } of tables.filter(({ rows }) => rows.length > MOST_ROWS)) {
    onNotice?.(`results.xlsx has no sheet for ${name}.csv, which has more than ${grouped(MOST_ROWS)} rows.`);
  }
  return xlsxOf(tables.filter(({ rows }) => rows.length <= MOST_ROWS));
}
