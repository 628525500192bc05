// What a config takes from records: the turns of a script, and an opening book.
import { relative } from "node:path";
import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import { namedSeatTrouble } from "../../contract/seats.js";
import type { Move, State } from "../../contract/state.js";
import type { Start } from "../../match/start.js";
import { Catalog } from "../../plugins/catalog.js";
import { LIMITS } from "../../util/limits.js";
import { resolvePath } from "../../util/paths.js";
import { counted, grouped, quoted } from "../../util/text.js";
import { playRecord } from "../read/play-record.js";
import { type GameRecord, readRecords } from "../read/records.js";

type Warn = (message: string) => void;

async function recordsIn(folder: string, path: string, game: Game, most: number): Promise<GameRecord[]> {
  const file = relative(".", resolvePath(folder, path));
  const records: GameRecord[] = [];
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

/** Games are numbered as `replay` numbers them: by their own `number`, or else by their place. */
function recordAmong(records: readonly GameRecord[], path: string, chosen: unknown, warn: Warn): GameRecord {
  const numbers = records.map(({ number }, i) => number ?? i + 1);
  const last = records.length - 1;
  if (chosen === undefined) {
    if (last > 0)
      warn(
        `${path} has ${counted(records.length, "record")}, and a script plays the last, game ${numbers[last]}; choose one with "game", as in "game": ${numbers[0]}`,
      );
    return records[last];
  }
  const at = numbers.findIndex((number) => number === chosen);
  if (at >= 0) return records[at];
  throw new InputError(
    `${path} has no game ${quoted(chosen)}; its first is ${numbers[0]}, and its last ${numbers[last]}`,
  );
}

/** One seat's turns in one game of a file. Unless `choice` says otherwise, those of the person in the last game. */
export async function turnsIn(
  folder: string,
  path: string,
  game: Game,
  catalog: Catalog,
  choice: { readonly seat: unknown; readonly game: unknown },
  warn: Warn,
): Promise<string[][]> {
  const record = recordAmong(await recordsIn(folder, path, game, 10_000), path, choice.game, warn);
  const { seats } = playRecord(record, game, catalog.rulesSchemas);
  const person = seats === 1 ? 0 : (record.seats ?? []).indexOf("you");
  if (choice.seat === undefined && person < 0)
    throw new InputError(`say whose moves of ${path} to play, with "seat": 1 ${seats === 2 ? "or" : "to"} ${seats}`);
  const wanted = choice.seat ?? person + 1;
  const trouble = namedSeatTrouble(wanted, seats);
  if (trouble !== undefined) throw new InputError(`${record.place}: ${trouble}`);
  const turns = new Map<number, string[]>();
  const move = (state: State, played: Move, turn: number): void => {
    if (state.toMove === Number(wanted) - 1) turns.set(turn, [...(turns.get(turn) ?? []), formatMove(state, played)]);
  };
  playRecord(record, game, catalog.rulesSchemas, { move });
  return [...turns.values()];
}
