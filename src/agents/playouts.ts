import type { SearchHints } from "../contract/game.js";
import type { Rng } from "../contract/rng.js";
import { scoreAgainst } from "../contract/seats.js";
import { chanceMove, randomMove, type State, type Weights } from "../contract/state.js";
import { valueOf } from "./evaluation.js";

/** A simulation that goes on this long counts as a draw. */
export const MOST_MOVES = 2000;

type Playout = Required<SearchHints>["playout"];

function playRandomly(state: State, moves: number, rng: Rng): void {
  for (let left = moves; left > 0 && !state.outcome; left--)
    state.play(state.toMove === "chance" ? chanceMove(state, rng) : randomMove(state, rng));
}

export const wholePlayout: Playout = (state, _, rng) => {
  playRandomly(state, MOST_MOVES, rng);
  return state.outcome ? scoreAgainst(state.outcome, 0, 1) : 0.5;
};

/** For one search from `root`. Evaluations have no known scale, so a gain counts by how large gains have been so far. */
export function shortPlayout(root: State, moves: number, weights: Weights): Playout {
  const before = valueOf(root, 0, weights, 0);
  let sizes = 0;
  let count = 0;
  return (state, _, rng) => {
    playRandomly(state, moves, rng);
    if (state.outcome) return scoreAgainst(state.outcome, 0, 1);
    const gain = valueOf(state, 0, weights, 0) - before;
    sizes += Math.abs(gain);
    count++;
    return gain === 0 ? 0.5 : 0.5 + (0.45 * gain) / (Math.abs(gain) + sizes / count);
  };
}
