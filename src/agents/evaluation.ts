import { z } from "zod";
import type { Explain } from "../contract/agent.js";
import { type Game, type Problem, startOf } from "../contract/game.js";
import { formatMove } from "../contract/notation.js";
import { scoreAmong } from "../contract/seats.js";
import type { Move, Outcome, Seat, State, Weights } from "../contract/state.js";
import { mapValues } from "../util/json.js";

/** The value of a won game. Evaluations are cut off well below it. */
export const WIN = 1e12;
const LARGEST = WIN / 2;
/** Values this close are equal. */
export const TIE = 1e-9;

export function weightsSchemaOf(game: Game): z.ZodType<Weights> {
  const weights = mapValues(game.weights ?? {}, (weight) => z.number().min(-1e6).max(1e6).default(weight));
  return z.strictObject(weights).prefault({}).describe("For the game's evaluation.");
}

export function needsEvaluate(game: Game, rules: unknown): Problem[] {
  if (startOf(game, rules).evaluate) return [];
  const message = `it needs a game whose states have evaluate(), and ${game.name} has none; mcts plays any game`;
  return [{ path: ["type"], message }];
}

/** An end in the upper half of the places is better than any evaluation, and one in the lower half worse. */
function valueOfEnd(outcome: Outcome, seat: Seat, seats: number, moves: number): number {
  const { scores, winner } = outcome;
  if (!scores) return winner === seat ? WIN - moves : winner === null && seats > 1 ? 0 : moves - WIN;
  if (seats === 1) return Math.max(-LARGEST, Math.min(LARGEST, scores[0]));
  const lead = 2 * scoreAmong(outcome, seat, seats) - 1;
  return Math.sign(lead) * (LARGEST + Math.abs(lead) * (WIN - LARGEST) - moves);
}

/** How good a position is for `seat`. Of two wins, the one that took fewer moves is better. */
export const valueOf = (state: State, seat: Seat, seats: number, weights: Weights, moves: number): number => {
  const { outcome } = state;
  if (outcome) return valueOfEnd(outcome, seat, seats, moves);
  const value = (state as Required<State>).evaluate(seat, weights);
  if (value > -LARGEST && value < LARGEST) return value;
  if (typeof value !== "number" || Number.isNaN(value))
    throw new Error(`evaluate() returned ${String(value)}, which is no number`);
  return Math.sign(value) * LARGEST;
};

/** Whether a value is that of a won or a lost game. */
export const isDecided = (value: number): boolean => Math.abs(value) > LARGEST;

export function valueInWords(value: number): string {
  if (!isDecided(value)) return `${value > 0 ? "+" : ""}${+value.toFixed(3)}`;
  return `${value > 0 ? "wins" : "loses"} by move ${Math.round(WIN - Math.abs(value))} from here`;
}

const SHOWN = 3;

/** Lists the chosen move and the next best, each with what speaks for it. `ranked` has all, the best first. */
export function explainMoves<T extends { readonly move: Move }>(
  explain: Explain,
  state: State,
  ranked: readonly T[],
  chosen: Move,
  inWords: (each: T) => string,
): void {
  const shown = ranked.toSorted((a, b) => Number(b.move === chosen) - Number(a.move === chosen)).slice(0, SHOWN);
  for (const [i, each] of shown.entries())
    explain(`${i === 0 ? "*" : " "} ${formatMove(state, each.move)}  ${inWords(each)}`);
}
