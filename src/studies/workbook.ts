import type { Cell, Table } from "../core/table.js";
import { grouped } from "../core/text.js";
import { MOST_ROWS, xlsxOf } from "../output/xlsx.js";
import { gameColumns } from "../runner/rows.js";
import { GamesReader, labelsByGame } from "../store/games-csv.js";
import { GAMES } from "../store/manifest.js";
import type { Result } from "../store/result.js";
import type { Stage } from "../store/stage.js";
import type { Notify } from "./deliver.js";

/** games.csv as a table, cut off just past what a sheet takes. */
async function gamesTable(stage: Stage, result: Result): Promise<Table> {
  const labelsOf = labelsByGame(result);
  const rows: Cell[][] = [];
  for await (const { game, pair, seat, result: outcome, score, reason, figures } of new GamesReader(
    stage.path,
    result,
  ).all()) {
    if (rows.push([game, ...labelsOf(game), pair, seat, outcome, score, reason, ...figures]) > MOST_ROWS) break;
  }
  return { name: "games", columns: gameColumns(result.game, Object.keys(result.variants[0].swept)), rows };
}

/** All tables that fit a sheet, with games.csv if the stage has one. */
export async function workbookOf(stage: Stage, result: Result, onNotice?: Notify): Promise<Buffer> {
  const tables = [...result.tables, ...(stage.has(GAMES) ? [await gamesTable(stage, result)] : [])];
  for (const { name } of tables.filter(({ rows }) => rows.length > MOST_ROWS)) {
    onNotice?.(`results.xlsx has no sheet for ${name}.csv, which has more than ${grouped(MOST_ROWS)} rows.`);
  }
  return xlsxOf(tables.filter(({ rows }) => rows.length <= MOST_ROWS));
}
