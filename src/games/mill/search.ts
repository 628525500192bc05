import type { SearchHints } from "../../contract/game.js";
import { scoreOf } from "../../contract/state.js";
import { MILL_WEIGHTS } from "./evaluation.js";
import type { MillState } from "./state.js";

const PLAYOUT_MOVES = 2;

/** A whole random game is long and mostly noise. These stop early, and judge by the evaluation. */
export const searchHints: SearchHints<MillState> = {
  iterations: 800,
  exploration: 0.08,
  nodes: 5000,
  playout(state, _, rng) {
    for (let moves = 0; moves < PLAYOUT_MOVES && !state.outcome; moves++) state.play(state.randomMove(rng));
    if (state.outcome) return scoreOf(state.outcome, 0);
    const stones = state.evaluate(0, MILL_WEIGHTS) / MILL_WEIGHTS.stones;
    return 0.5 + (0.5 * stones) / (2 + Math.abs(stones));
  },
};
