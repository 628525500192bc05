import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Cell, Table } from "../contract/table.js";
import { MOST_ROWS, xlsxOf } from "../output/xlsx.js";
import { gameColumns, GAMES } from "../runner/collectors/games-csv.js";
import { GamesReader, labelsByGame } from "../store/games-csv.js";
import type { Result } from "../store/result.js";
import { grouped } from "../util/text.js";
import type { Notify } from "./options.js";

/** games.csv as a table, cut off just past what a sheet takes. */
async function gamesTable(folder: string, result: Result): Promise<Table> {
  const labelsOf = labelsByGame(result);
  const rows: Cell[][] = [];
  for await (const { game, pair, seat, result: outcome, score, reason, figures } of new GamesReader(
    folder,
    result,
  ).all()) {
    if (rows.push([game, ...labelsOf(game), pair, seat, outcome, score, reason, ...figures]) > MOST_ROWS) break;
  }
  return { name: "games", columns: gameColumns(result.game, Object.keys(result.variants[0].swept)), rows };
}

/** All tables that fit a sheet, with games.csv if the folder has one. */
export async function workbookOf(folder: string, result: Result, onNotice?: Notify): Promise<Buffer> {
  const tables = [...result.tables, ...(existsSync(join(folder, GAMES)) ? [await gamesTable(folder, result)] : [])];
  for (const { name } of tables.filter(({ rows }) => rows.length > MOST_ROWS)) {
    onNotice?.(`results.xlsx has no sheet for ${name}.csv, which has more than ${grouped(MOST_ROWS)} rows.`);
  }
  return xlsxOf(tables.filter(({ rows }) => rows.length <= MOST_ROWS));
}
