import { createReadStream } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse";
import { fileTrouble, InputError } from "../contract/errors.js";
import type { Cell } from "../contract/table.js";
import { DIALECTS } from "../output/csv.js";
import { gameColumns, GAMES } from "../runner/collectors/games-csv.js";
import type { Result } from "./result.js";
import type { StoredPlan } from "./stored-plan.js";

/** A row of games.csv without its labels. `figures` are in the order of `figureNames`. */
export interface GameRow {
  readonly game: number;
  readonly pair: number;
  readonly seat: number;
  readonly result: string;
  readonly score: number;
  readonly reason: string;
  readonly figures: readonly number[];
}

/** Reads the games.csv of a run, in whichever format it was written, by game number. It is quickest going forward. */
export class GamesReader {
  private readonly file: string;
  private rows: AsyncGenerator<GameRow> | undefined;
  private last = 0;

  constructor(
    folder: string,
    private readonly storedPlan: StoredPlan,
  ) {
    this.file = join(folder, GAMES);
  }

  async row(game: number): Promise<GameRow> {
    if (game <= this.last) await this.close();
    this.rows ??= this.read(game);
    for (let next; !(next = await this.rows.next()).done && next.value.game <= game;) {
      if ((this.last = next.value.game) === game) return next.value;
    }
    throw new InputError(`${this.file} has been changed: game ${game} is missing or out of order`);
  }

  /** Every row, from the first. */
  all(): AsyncGenerator<GameRow> {
    return this.read(0);
  }

  async close(): Promise<void> {
    await this.rows?.return(undefined);
    this.rows = undefined;
    this.last = 0;
  }

  private async *read(from: number): AsyncGenerator<GameRow> {
    const { config, game, variants } = this.storedPlan;
    const columns = gameColumns(game, Object.keys(variants[0].swept));
    const at = columns.indexOf("pair");
    const source = createReadStream(this.file);
    const parser = parse({ bom: true, delimiter: DIALECTS[config.output.csv].delimiter, skip_empty_lines: true });
    source.on("error", (error) => parser.destroy(error)).pipe(parser);
    const number = (cell: string): number => (cell === "" ? NaN : Number(cell.replace(",", ".")));
    try {
      let header: string[] | undefined;
      for await (const cells of parser as AsyncIterable<string[]>) {
        if (!header) {
          header = cells;
          if (cells.length !== columns.length || cells[at] !== "pair") throw new Error("its columns have been changed");
        } else if (!(Number(cells[0]) < from)) {
          const [pair, seat, result, score, reason, ...figures] = cells.slice(at);
          const row = {
            game: number(cells[0]),
            pair: number(pair),
            seat: number(seat),
            result,
            score: number(score),
            reason: reason.replace(/^'(?=[-+=@])/, ""),
            figures: figures.map(number),
          };
          if (
            Number.isNaN(row.figures.reduce((sum, figure) => sum + figure, row.game + row.pair + row.seat + row.score))
          )
            throw new Error(`the row of game ${cells[0]} has been changed`);
          yield row;
        }
      }
    } catch (error) {
      throw new InputError(`can't read ${this.file}: ${fileTrouble(error)}`);
    } finally {
      source.destroy();
    }
  }
}

/** The cells from `variant` to `opponent` of each game, by its number. */
export function labelsByGame({
  config,
  variants,
  matchups,
}: Pick<Result, "config" | "variants" | "matchups">): (game: number) => readonly Cell[] {
  const swept = new Map(variants.map((variant) => [variant.name, Object.values(variant.swept)]));
  const labels = matchups.map(({ variant, agent, opponent }) => [
    variant,
    ...(swept.get(variant) ?? []),
    agent,
    opponent,
  ]);
  return (game) => labels[Math.floor((game - 1) / config.games)];
}
