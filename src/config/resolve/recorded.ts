// What a config takes from records: the turns of a script, and an opening book.
import { relative } from "node:path";
import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import type { Move, State } from "../../contract/state.js";
import type { Start } from "../../match/start.js";
import { Catalog } from "../../plugins/catalog.js";
import { LIMITS } from "../../util/limits.js";
import { resolvePath } from "../../util/paths.js";
import { grouped, quoted } from "../../util/text.js";
import { playRecord } from "../read/play-record.js";
import { type GameRecord, readRecords } from "../read/records.js";

async function recordsIn(folder: string, path: string, game: Game, most: number): Promise<GameRecord[]> {
  const [file, records] = [relative(".", resolvePath(folder, path)), [] as GameRecord[]];
  for await (const record of readRecords(file)) {
    if (record.game !== game.name)
      throw new InputError(`${record.place}: it is a game of ${quoted(record.game)}, not of ${game.name}`);
    if (records.push(record) > most)
      throw new InputError(`${file}: it has more than the limit of ${grouped(most)} records`);
  }
  return records;
}

export async function startsIn(folder: string, path: string, game: Game): Promise<Start[]> {
  return (await recordsIn(folder, path, game, LIMITS.starts)).map(({ start, moves, name, seed }) => ({
    ...start,
    name: typeof name === "string" ? name : undefined,
    seed: start?.moves?.length ? start.seed : seed,
    moves: [...(start?.moves ?? []), ...moves],
  }));
}

/** One seat's turns in the last game of a file. Without a seat, it is the one that a person had. */
export async function turnsIn(
  folder: string,
  path: string,
  game: Game,
  catalog: Catalog,
  seat: unknown,
): Promise<string[][]> {
  const record = (await recordsIn(folder, path, game, 10_000)).at(-1) as GameRecord;
  const wanted = seat ?? 1 + (record.seats ?? []).indexOf("you");
  if (wanted !== 1 && wanted !== 2) throw new InputError(`say whose moves of ${path} to play, with "seat": 1 or 2`);
  const turns = new Map<number, string[]>();
  const move = (state: State, played: Move, turn: number): void => {
    if (state.toMove === wanted - 1) turns.set(turn, [...(turns.get(turn) ?? []), formatMove(state, played)]);
  };
  playRecord(record, game, catalog.rulesSchemas, { move });
  return [...turns.values()];
}
