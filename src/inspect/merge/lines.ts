import { join } from "node:path";
import { createReadStream } from "fs";
import { createInterface } from "readline";
import { fileTrouble, InputError } from "../../contract/errors.js";
import { csvEncoder, csvHeader } from "../../output/csv.js";
import { gameColumns } from "../../runner/collectors/games-csv.js";
import { RECORDS } from "../../runner/collectors/records.js";
import { GamesReader, labelsByGame } from "../../store/games-csv.js";
import type { OutputFolder } from "../../store/output-folder.js";
import type { StoredPlan } from "../../store/stored-plan.js";
import { shareOf } from "../../studies/run/shard.js";
import type { StoredShard } from "./shards.js";

/** The shard that has each game of the run, in order. */
function* owners(shards: readonly StoredShard[]): Generator<{ game: number; owner: number }> {
  const { config, matchups } = shards[0].result;
  for (const { firstGame } of matchups) {
    for (const [owner, { shard }] of shards.entries()) {
      const { from, to } = shareOf(config.games, shard);
      for (let index = 2 * from; index < 2 * to; index++) yield { game: firstGame + index, owner };
    }
  }
}

export async function* gameLines(
  shards: readonly StoredShard[],
  { config, game, variants }: StoredPlan,
): AsyncGenerator<string> {
  const readers = shards.map(({ folder, result }) => new GamesReader(folder, result));
  const [encode, labelsOf] = [csvEncoder(config.output.csv), labelsByGame(shards[0].result)];
  try {
    yield csvHeader(gameColumns(game, Object.keys(variants[0].swept)), config.output.csv);
    for (const { game: number, owner } of owners(shards)) {
      const { pair, seat, result, score, reason, figures } = await readers[owner].row(number);
      yield encode([number, ...labelsOf(number), pair, seat, result, score, reason, ...figures]);
    }
  } finally {
    await Promise.all(readers.map((reader) => reader.close()));
  }
}

export async function* recordLines(shards: readonly StoredShard[]): AsyncGenerator<string> {
  const files = shards.map(({ folder }) => join(folder, RECORDS));
  const readers: AsyncIterator<string, undefined>[] = [];
  for (const { game, owner } of owners(shards)) {
    readers[owner] ??= createInterface({ input: createReadStream(files[owner]) })[Symbol.asyncIterator]();
    const { value: line } = await readers[owner]
      .next()
      .catch((error: unknown) => Promise.reject(new InputError(`can't read ${files[owner]}: ${fileTrouble(error)}`)));
    if (!line?.includes(`"number":${game},`) || !line.endsWith("}"))
      throw new InputError(`${files[owner]} has been changed: game ${game} is missing or out of order`);
    yield `${line}\n`;
  }
}

export async function copyLines(output: OutputFolder, file: string, lines: AsyncIterable<string>): Promise<void> {
  await output.grow(file, { size: 0 }, true);
  let chunk = "";
  for await (const line of lines) {
    if ((chunk += line).length < 1 << 18) continue;
    await output.append(file, chunk);
    chunk = "";
  }
  await output.append(file, chunk);
}
