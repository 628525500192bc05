import { createReadStream } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Config } from "../config/plan.js";
import { fileTrouble, InputError } from "../core/errors.js";
import { differences } from "../core/json.js";
import { listOf } from "../core/text.js";
import { builtInGames } from "../games/registry.js";
import { csvEncoder, csvHeader } from "../output/csv.js";
import { distinctGames } from "../runner/figures.js";
import { gameColumns } from "../runner/rows.js";
import { mergeTallies } from "../runner/tally.js";
import { GamesReader, labelsByGame } from "../store/games-csv.js";
import { GAMES, RECORDS } from "../store/manifest.js";
import { type PlayedMatchup, readStored, type Stored, type Subject, type TellingGame } from "../store/result.js";
import type { Stage } from "../store/stage.js";
import { deliverTo, type Notify, withOutput } from "./deliver.js";
import { concludeRun } from "./run/conclusion.js";
import { type Shard, shareOf } from "./run/run.js";
import type { Conclusion } from "./study.js";

type StoredShard = Stored & { readonly shard: Shard };

export interface MergeOptions extends Partial<Config["output"]> {
  readonly out: string;
  readonly command?: string;
  readonly onNotice?: Notify;
}

/** What all shards of one run agree in. */
function identityOf({ result, manifest, shard }: StoredShard): object {
  const config = { ...result.config, name: undefined, output: undefined, moveTimeout: undefined };
  return {
    playVersion: manifest.playVersion,
    shards: shard.count,
    ...config,
    "content of": result.plugins,
    "resolved variants": result.variants,
  };
}

/** The shards in order, if they are all there and belong together. */
async function readShards(folders: readonly string[], out: string): Promise<StoredShard[]> {
  const shards: StoredShard[] = [];
  for (const folder of folders) {
    if (resolve(folder) === resolve(out))
      throw new InputError(`--out: ${out} is one of the shards; choose another folder`);
    const stored = await readStored(folder);
    const shard = { ...stored, shard: stored.result.details.shard as Shard };
    if (!shard.shard) throw new InputError(`${folder} is no shard: it wasn't played with --shard`);
    const changes = differences(identityOf(shards[0] ?? shard), identityOf(shard));
    if (changes.length > 0)
      throw new InputError(
        [`${folder} is a shard of another run than ${folders[0]}:`, ...changes.slice(0, 10)].join("\n  "),
      );
    const twin = shards.find((other) => other.shard.index === shard.shard.index);
    if (twin)
      throw new InputError(
        `shard ${shard.shard.index}/${shard.shard.count} is there twice: ${twin.folder} and ${folder}`,
      );
    shards.push(shard);
  }
  const { count } = shards[0].shard;
  const missing = Array.from({ length: count }, (_, i) => i + 1).filter(
    (index) => !shards.some(({ shard }) => shard.index === index),
  );
  if (missing.length > 0)
    throw new InputError(`missing: shard ${listOf(missing.slice(0, 20).map((index) => `${index}/${count}`))}`);
  return shards.sort((a, b) => a.shard.index - b.shard.index);
}

/** Joins shards into the folder that one run would have written. */
export async function merge(
  folders: readonly string[],
  options: MergeOptions,
): Promise<{ name: string; conclusion: Conclusion }> {
  const shards = await readShards(folders, options.out);
  const [{ result: first }] = shards;
  const lacking = shards.find(({ manifest }) => !manifest.files.includes(GAMES));
  if (lacking && shards.some(({ manifest }) => manifest.files.includes(GAMES)))
    options.onNotice?.(`${lacking.folder} has no ${GAMES}, so the merged run has none.`);
  const subject = withOutput(first, { ...options, gamesCsv: !lacking });

  const matchups = first.matchups.map((matchup, i): PlayedMatchup => {
    const tally = shards.map(({ result }) => result.matchups[i].tally).reduce(mergeTallies);
    return { ...matchup, distinctGames: distinctGames(tally), tally: { ...tally, sketch: "" } };
  });
  const concluded = concludeRun(subject, builtInGames.get(first.game.name)?.bookkeeping, matchups);
  const conclusion = { ...concluded, details: {}, games: tellingGamesOf(shards) };
  const files = [...(lacking ? [] : [GAMES]), ...(first.config.records ? [RECORDS] : [])];
  const write = async (stage: Stage): Promise<void> => {
    if (!lacking) await copyLines(stage, GAMES, gameLines(shards, subject));
    if (first.config.records) await copyLines(stage, RECORDS, recordLines(shards));
  };
  await deliverTo(
    options.out,
    "run",
    subject,
    conclusion,
    { ...options, playVersion: shards[0].manifest.playVersion },
    { files, write },
  );
  return { name: first.config.name, conclusion };
}

/** No game is played here, so the viewer gets those of the first shard, which has the first games of every matchup. */
function tellingGamesOf([{ result }]: readonly StoredShard[]): TellingGame[] {
  return result.games.map((game) => ({ ...game, title: `${game.title}, of the first shard` }));
}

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

async function* gameLines(shards: readonly StoredShard[], { config, game, variants }: Subject): AsyncGenerator<string> {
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

async function* recordLines(shards: readonly StoredShard[]): AsyncGenerator<string> {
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

async function copyLines(stage: Stage, file: string, lines: AsyncIterable<string>): Promise<void> {
  await stage.grow(file, 0, true);
  let chunk = "";
  for await (const line of lines) {
    if ((chunk += line).length < 1 << 18) continue;
    await stage.append(file, chunk);
    chunk = "";
  }
  await stage.append(file, chunk);
}
