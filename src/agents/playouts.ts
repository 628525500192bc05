import type { Rng } from "../contract/rng.js";
import { allSeats } from "../contract/seats.js";
import { chanceMove, randomMove, type Seat, type State, type Weights } from "../contract/state.js";
import { valueOf } from "./evaluation.js";
import type { Rewards } from "./rewards.js";

/** A simulation that goes on this long is given up. */
export const MOST_MOVES = 2000;

/** Plays on from `state`, which it may change, and fills in the rewards. */
export type Playout = (state: State, rng: Rng, rewards: Rewards) => void;

function playRandomly(state: State, moves: number, rng: Rng): void {
  for (let left = moves; left > 0 && !state.outcome; left--)
    state.play(state.toMove === "chance" ? chanceMove(state, rng) : randomMove(state, rng));
}

export const wholePlayout: Playout = (state, rng, rewards) => {
  playRandomly(state, MOST_MOVES, rng);
  rewards.takeOutcome(state.outcome);
};

/** For one search from `root`. Evaluations have no known scale, so a gain counts by how large gains have been so far. */
export function shortPlayout(root: State, seats: number, moves: number, weights: Weights): Playout {
  const before = allSeats(seats).map((seat) => valueOf(root, seat, seats, weights, 0));
  let sizes = 0;
  let count = 0;
  const prospectsOf = (state: State, seat: Seat): number => {
    const gain = valueOf(state, seat, seats, weights, 0) - before[seat];
    sizes += Math.abs(gain);
    count++;
    return gain === 0 ? 0.5 : 0.5 + (0.45 * gain) / (Math.abs(gain) + sizes / count);
  };
  return (state, rng, rewards) => {
    playRandomly(state, moves, rng);
    // Alone, a score is weighed like an evaluation.
    if (state.outcome && !(seats === 1 && state.outcome.scores)) rewards.takeOutcome(state.outcome);
    else if (seats <= 2) rewards.takeProspects(prospectsOf(state, 0));
    else for (let seat = 0; seat < seats; seat++) rewards.bySeat[seat] = prospectsOf(state, seat);
  };
}
