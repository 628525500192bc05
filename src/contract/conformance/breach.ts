import type { Game } from "../game.js";
import { positionText } from "../notation.js";
import type { State } from "../state.js";

export class Breach extends Error {}

export function demand(condition: boolean, otherwise: string): asserts condition {
  if (!condition) throw new Breach(otherwise);
}

/** All that can be seen of a state through the contract. */
export function looksOf(game: Game, state: State): string {
  const metrics = game.metrics.length > 0 && [state.metrics(0), state.metrics(1)];
  const moves = state.outcome ? [] : [state.toMove, state.legalMoves()];
  return JSON.stringify([state.outcome, moves, metrics, positionText(state), state.key?.()]);
}
