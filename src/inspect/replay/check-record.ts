import { below, validate } from "../../config/schema/validate.js";
import { InputError } from "../../contract/errors.js";
import type { Game } from "../../contract/game.js";
import { formatMove, readMove } from "../../contract/notation.js";
import type { State } from "../../contract/state.js";
import { movesWritten } from "../../games/registry.js";
import { casualConditions, GameRun, type Observer } from "../../match/game-run.js";
import { RecentCache } from "../../util/memo.js";
import { quoted, suggestion } from "../../util/text.js";
import { type GameRecord, refusal } from "./records.js";

/** What `replay --json` prints for a game. */
export interface Verdict {
  readonly result: "first" | "second" | "draw" | "unfinished";
  readonly reason: string | null;
  readonly toMove: 1 | 2 | "chance" | null;
  readonly legal: string[];
  readonly legalCounts: number[];
  readonly metrics: object[];
}

interface Replayed {
  readonly game: Game;
  readonly rules: unknown;
  readonly state: State;
  readonly verdict: Verdict;
}

const knownRules = new RecentCache<unknown>(16);

export function gameOf({ game: name, place }: GameRecord, games: ReadonlyMap<string, Game>): Game {
  const game = games.get(name);
  if (game) return game;
  const hint = suggestion(name, [...games.keys()]);
  throw new InputError(`${place}: unknown game ${quoted(name)}; ${hint} (for a game of your own, add --config)`);
}

/** Plays a record's moves, checking each. */
export function checkRecord(record: GameRecord, game: Game, observer?: Observer): Replayed {
  const rules = knownRules.get(JSON.stringify([game.name, record.rules]), () => {
    const { value, problems } = validate(game.rules, record.rules ?? {});
    if (problems.length > 0) throw refusal(record.place, below(["rules"], problems));
    return value;
  });
  const run = new GameRun(casualConditions(game, rules, { observer }));
  const { state } = run;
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
  const { outcome, toMove } = state;
  const verdict: Verdict = {
    result: !outcome ? "unfinished" : outcome.winner === null ? "draw" : outcome.winner === 0 ? "first" : "second",
    reason: outcome?.reason ?? null,
    toMove: outcome ? null : toMove === "chance" ? toMove : toMove === 0 ? 1 : 2,
    legal: outcome
      ? []
      : state
          .legalMoves()
          .map((move) => formatMove(state, move))
          .sort(),
    legalCounts,
    metrics: game.metrics.length === 0 ? [{}, {}] : [state.metrics(0), state.metrics(1)],
  };
  return { game, rules, state, verdict };
}
