import { below, validate } from "../../config/validate.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { RecentCache } from "../../core/memo.js";
import { formatMove, readMove } from "../../core/notation.js";
import type { Observer } from "../../core/referee.js";
import type { State } from "../../core/state.js";
import { quoted, suggestion } from "../../core/text.js";
import { TurnCounter } from "../../core/turns.js";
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
  const state = game.start(rules);
  const turns = new TurnCounter();
  const legalCounts = record.moves.map((text, i) => {
    const read = readMove(state, String(text));
    if ("why" in read) throw new InputError(`${record.place}: move ${i + 1}, ${quoted(text)}, is illegal: ${read.why}`);
    const count = state.legalMoves().length;
    observer?.move(state, read.move, turns.before(state));
    state.play(read.move);
    return count;
  });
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
