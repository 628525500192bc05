import type { ZodType } from "zod";
import { InputError } from "../../contract/errors.js";
import { type Game, movesWritten, stepped } from "../../contract/game.js";
import { readMove } from "../../contract/notation.js";
import type { State } from "../../contract/state.js";
import { ruleModuleIn } from "../../games/registry.js";
import { casualConditions, GameRun, type Observer } from "../../match/game-run.js";
import { opened } from "../../match/opened.js";
import { memoised, RecentCache } from "../../util/memo.js";
import { quoted } from "../../util/text.js";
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

function loadoutsOf({ loadouts = [null, null], place }: GameRecord, game: Game, rules: unknown): unknown[] {
  return loadouts.map((written, seat) => {
    const { value, problems } = checkLoadout(game, written ?? undefined, rules);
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
): { rules: unknown; state: State; legalCounts: number[] } {
  const rules = rulesOf(record, game, schemas);
  const loadouts = loadoutsOf(record, game, rules);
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
      return count;
    }),
  );
  return { rules, state, legalCounts };
}
