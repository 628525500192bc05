import type { Game } from "../game.js";
import { positionText } from "../notation.js";
import { allSeats, placeIn, winnerOf } from "../seats.js";
import type { Outcome, State } from "../state.js";

export class Breach extends Error {}

export function demand(condition: boolean, otherwise: string): asserts condition {
  if (!condition) throw new Breach(otherwise);
}

/** Equal for the outcomes that agents needn't tell apart: those with the same places, or alone the same score. */
export function endingOf({ scores, winner = null }: Outcome): string {
  if (!scores) return String(winner);
  if (scores.length === 2) return String(winnerOf({ scores }));
  return String(scores.length === 1 ? scores : scores.map((_, seat) => placeIn({ scores }, seat, scores.length)));
}

/** All that can be seen of a state through the contract. */
export function looksOf(game: Game, seats: number, state: State): string {
  const metrics = game.metrics.length > 0 && allSeats(seats).map((seat) => state.metrics(seat));
  const moves = state.outcome ? [] : [state.toMove, state.legalMoves()];
  return JSON.stringify([state.outcome, moves, metrics, positionText(state), state.key?.()]);
}
