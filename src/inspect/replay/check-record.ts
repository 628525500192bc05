import type { Plan } from "../../config/plan.js";
import { playRecord } from "../../config/read/play-record.js";
import type { GameRecord } from "../../config/read/records.js";
import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import type { State } from "../../contract/state.js";
import type { Observer } from "../../match/game-run.js";

/** What `replay --json` prints for a game. */
export interface Verdict {
  readonly result: "first" | "second" | "draw" | "unfinished";
  readonly reason: string | null;
  readonly toMove: 1 | 2 | "chance" | null;
  readonly legal: string[];
  readonly legalCounts: number[];
  readonly metrics: object[];
}

/** Plays a record's moves, checking each. */
export function checkRecord(
  record: GameRecord,
  game: Game,
  plan?: Plan,
  observer?: Observer,
): { state: State; verdict: Verdict } {
  const { state, legalCounts } = playRecord(record, game, plan?.catalog.rulesSchemas, observer);
  const { outcome, toMove } = state;
  const verdict: Verdict = {
    result: !outcome ? "unfinished" : outcome.winner === null ? "draw" : outcome.winner === 0 ? "first" : "second",
    reason: outcome?.reason ?? null,
    toMove: outcome ? null : toMove === "chance" ? toMove : toMove === 0 ? 1 : 2,
    legal: (outcome ? [] : state.legalMoves()).map((move) => formatMove(state, move)).sort(),
    legalCounts,
    metrics: game.metrics.length === 0 ? [{}, {}] : [state.metrics(0), state.metrics(1)],
  };
  return { state, verdict };
}
