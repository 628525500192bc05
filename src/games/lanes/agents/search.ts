import type { SearchHints } from "../../../contract/game.js";
import { scoreAgainst } from "../../../contract/seats.js";
import { firstRun, has, minus, nthOf, sizeOf } from "../../../util/small-set.js";
import type { Grid } from "../rules/grid.js";
import { DEPLOY, JUMP, kindOf, type LanesMove, originOf, targetOf } from "../rules/move.js";
import { cellOf, type CellSet, laneOf, spotOf, type Spot } from "../rules/spot.js";
import type { LanesState } from "../state.js";
import { Greedy } from "./greedy.js";

/** The middle cell of the gap that a spot lies in, which leaves the most room on either side. */
function middleOfGap(grid: Grid, spot: Spot, allCells: CellSet): Spot {
  let free = minus(allCells, grid.cellsIn(laneOf(spot)));
  while (!has(firstRun(free), cellOf(spot))) free = minus(free, firstRun(free));
  const gap = firstRun(free);
  return spotOf(laneOf(spot), nthOf(gap, (sizeOf(gap) - 1) >> 1));
}

/** One move for each way of changing the formations; moves that leave them as they are don't count. */
export function distinctMoves(state: LanesState): LanesMove[] {
  const { grid } = state.side(state.toMove);
  const seen = new Set<number>();
  const legal = state.legalMoves();
  if (state.compiled.seesCells) return legal;
  const distinct = legal.filter((move) => {
    const kind = kindOf(move);
    if (kind !== DEPLOY && kind !== JUMP) return true;
    const to = targetOf(move);
    if (to !== middleOfGap(grid, to, state.compiled.allCells)) return false;
    const home = laneOf(originOf(move));
    const lane = laneOf(to);
    const after = grid.after(move);
    if (after.formationIn(lane) === grid.formationIn(lane)) return false;
    // Of neighbours of one type, it doesn't matter which leaves.
    const source = kind === DEPLOY ? 0 : home === lane ? 1 : 2 + 8 * home + firstPlaceLeaving(grid, after, home);
    const key = after.formationIn(lane) * 512 + 8 * source + lane;
    return !seen.has(key) && seen.add(key);
  });
  return distinct.length > 0 ? distinct : legal;
}

function firstPlaceLeaving(before: Grid, after: Grid, lane: number): number {
  let place = 0;
  while (before.deck.packing.removed(before.formationIn(lane), place) !== after.formationIn(lane)) place++;
  return place;
}

const isSettled = (state: LanesState, root: LanesState): boolean => state.round > root.round;

/**
 * Random playouts say next to nothing in Lanes. These play greedily to the end of the round, and then take the
 * points won in it, and the lanes now held, as the reward.
 */
export const searchHints: SearchHints<LanesState> = {
  iterations: 300,
  exploration: 0.15,
  nodes: 3000,
  moves: distinctMoves,
  settled: isSettled,
  playout(state, root, rng) {
    const greedy = new Greedy(state.compiled);
    while (!state.outcome && !isSettled(state, root)) state.play(greedy.choose(state, rng));
    const { breakthroughPoints, bonusPoints, lanes } = state.compiled;
    const unit = Math.max(breakthroughPoints, bonusPoints, 1) / 1000;
    const prospects = state.outcome ? 0 : state.evaluate(0, PROSPECTS);
    const reward = 0.5 + 0.5 * Math.tanh(((state.lead(0) - root.lead(0)) / unit + prospects / unit) / (3 * lanes));
    return state.outcome ? (reward + scoreAgainst(state.outcome, 0, 1)) / 2 : reward;
  },
};

const PROSPECTS = { points: 0, breakthroughs: 0.3, bonus: 0.3, margin: 0.01 };
