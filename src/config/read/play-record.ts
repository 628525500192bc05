import type { ZodType } from "zod";
import { InputError, RunError } from "../../contract/errors.js";
import { type Game, movesWritten, seatsOf, stepped } from "../../contract/game.js";
import { readMove } from "../../contract/notation.js";
import { allSeats, stateTrouble } from "../../contract/seats.js";
import type { State } from "../../contract/state.js";
import { ruleModuleIn } from "../../games/registry.js";
import { casualConditions, GameRun, type Observer } from "../../match/game-run.js";
import { opened } from "../../match/opened.js";
import { withPlace } from "../../plugins/place.js";
import { memoised, RecentCache } from "../../util/memo.js";
import { counted, quoted } from "../../util/text.js";
import { checkLoadout } from "../schema/loadout.js";
import { below, validate } from "../schema/validate.js";
import { type GameRecord, refusal } from "./records.js";

const knownRules = memoised<ZodType, RecentCache<unknown>>(() => new RecentCache(16));

function rulesOf(record: GameRecord, game: Game, schemas: ReadonlyMap<string, ZodType>): unknown {
  const module = ruleModuleIn(game.name, record.rules);
  const schema = module === undefined ? game.rules : schemas.get(module);
  if (!schema)
    throw new InputError(
      `${record.place}: this game needs the module ${module}, and a record never loads code by itself; name its config with --config`,
    );
  return knownRules(schema).get(JSON.stringify(record.rules ?? {}), () => {
    const spelt = module !== undefined && record.rules?.battle === module && { battle: { type: module } };
    const { value, problems } = validate(schema, { ...record.rules, ...spelt });
    if (problems.length > 0) throw refusal(record.place, below(["rules"], problems));
    return value;
  });
}

/** How many the record's game has. It refuses a list that hasn't an entry for each. */
function seatsIn(record: GameRecord, game: Game, rules: unknown): number {
  let seats: number;
  try {
    seats = seatsOf(game, rules);
  } catch (error) {
    throw refusal(record.place, [{ path: ["rules"], message: withPlace(error) }]);
  }
  const problems = (["seats", "loadouts"] as const).flatMap((key) => {
    const { length = seats } = record[key] ?? {};
    const message = `it lists ${length}, but with these rules ${game.name} has ${counted(seats, "seat")}`;
    return length === seats ? [] : { path: [key], message };
  });
  if (problems.length > 0) throw refusal(record.place, problems);
  return seats;
}

function loadoutsOf({ loadouts, place }: GameRecord, game: Game, rules: unknown, seats: number): unknown[] {
  return allSeats(seats).map((seat) => {
    const { value, problems } = checkLoadout(game, loadouts?.[seat] ?? undefined, rules);
    if (problems.length > 0) throw refusal(place, below(["loadouts", seat], problems));
    return value;
  });
}

/** Plays a record's moves, checking each. `schemas` are those of the rules' modules that the user has allowed. */
export function playRecord(
  record: GameRecord,
  game: Game,
  schemas: ReadonlyMap<string, ZodType> = new Map(),
  observer?: Observer,
): { rules: unknown; seats: number; state: State; legalCounts: number[] } {
  const rules = rulesOf(record, game, schemas);
  const seats = seatsIn(record, game, rules);
  const loadouts = loadoutsOf(record, game, rules, seats);
  let state: State;
  try {
    state = opened(game, rules, loadouts, record.start, record.seed);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${record.place}: start.${error.message}`) : error;
  }
  const run = new GameRun(casualConditions(stepped(game), rules, { observer }), [], state);
  const legalCounts = record.moves.flatMap((text, i) =>
    movesWritten(game, String(text)).map((part) => {
      const read = readMove(state, part);
      if ("why" in read)
        throw new InputError(`${record.place}: move ${i + 1}, ${quoted(text)}, is illegal: ${read.why}`);
      const count = state.legalMoves().length;
      run.play(read.move);
      const trouble = stateTrouble(state, seats);
      if (trouble !== undefined)
        throw new RunError(`${record.place}: after move ${i + 1}, the game ${quoted(game.name)} is broken: ${trouble}`);
      return count;
    }),
  );
  return { rules, seats, state, legalCounts };
}
