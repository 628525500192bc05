import type { Plan } from "../../config/plan.js";
import { playRecord } from "../../config/read/play-record.js";
import type { GameRecord } from "../../config/read/records.js";
import type { Game } from "../../contract/game.js";
import { formatMove } from "../../contract/notation.js";
import { allSeats, placeIn, winnerOf } from "../../contract/seats.js";
import type { Outcome, State } from "../../contract/state.js";
import type { Observer } from "../../match/game-run.js";

const SEATS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"] as const;

/** What `replay --json` prints for a game. */
export interface Verdict {
  /** The seat that is first alone, or a draw. A game of one seat is won, lost, or else scored. */
  readonly result: (typeof SEATS)[number] | "draw" | "won" | "lost" | "scored" | "unfinished";
  /** By seat, where the outcome has scores. */
  readonly scores?: readonly number[];
  readonly places?: readonly number[];
  readonly reason: string | null;
  /** From 1. */
  readonly toMove: number | "chance" | null;
  readonly legal: string[];
  readonly legalCounts: number[];
  readonly metrics: object[];
}

function resultOf(outcome: Outcome | undefined, seats: number): Verdict["result"] {
  if (!outcome) return "unfinished";
  const winner = winnerOf(outcome);
  if (seats === 1) return outcome.scores ? "scored" : winner === 0 ? "won" : "lost";
  return winner === null ? "draw" : SEATS[winner];
}

/** Plays a record's moves, checking each. */
export function checkRecord(
  record: GameRecord,
  game: Game,
  plan?: Plan,
  observer?: Observer,
): { seats: number; state: State; verdict: Verdict } {
  const { seats, state, legalCounts } = playRecord(record, game, plan?.catalog.rulesSchemas, observer);
  const { outcome, toMove } = state;
  const verdict: Verdict = {
    result: resultOf(outcome, seats),
    ...(outcome?.scores && {
      scores: outcome.scores,
      places: allSeats(seats).map((seat) => placeIn(outcome, seat, seats)),
    }),
    reason: outcome?.reason ?? null,
    toMove: outcome ? null : toMove === "chance" ? toMove : toMove + 1,
    legal: (outcome ? [] : state.legalMoves()).map((move) => formatMove(state, move)).sort(),
    legalCounts,
    metrics: allSeats(seats).map((seat) => (game.metrics.length === 0 ? {} : state.metrics(seat))),
  };
  return { seats, state, verdict };
}
