import { lowestBit } from "../../core/bits.js";
import type { SearchHints } from "../../core/game.js";
import { scoreOf } from "../../core/state.js";
import { Greedy } from "./agents/greedy.js";
import { cellsIn, firstGap, type Grid, placeOf, queueIn, typeOn } from "./grid.js";
import { cellOf, DEPLOY, JUMP, kindOf, laneOf, type LanesMove, originOf, spotOf, targetOf, typeOf } from "./move.js";
import { inserted, removed } from "./queue.js";
import type { LanesState } from "./state.js";

/** The middle cell of the gap that a spot lies in, which leaves the most room on either side. */
function middleOfGap(grid: Grid, spot: number, allCells: number): number {
  let free = cellsIn(grid, laneOf(spot)) ^ allCells;
  while (((firstGap(free) >> cellOf(spot)) & 1) === 0) free ^= firstGap(free);
  const gap = firstGap(free);
  return spotOf(laneOf(spot), (lowestBit(gap) + 31 - Math.clz32(gap)) >> 1);
}

/** One move for each way of changing the queues; moves that leave them as they are don't count. */
export function distinctMoves(state: LanesState): LanesMove[] {
  const { width, allCells } = state.board;
  const { grid } = state.side(state.toMove);
  const seen = new Set<number>();
  const legal = state.legalMoves();
  const distinct = legal.filter((move) => {
    const kind = kindOf(move);
    if (kind !== DEPLOY && kind !== JUMP) return true;
    const [from, to] = [originOf(move), targetOf(move)];
    if (to !== middleOfGap(grid, to, allCells)) return false;
    const [home, lane] = [laneOf(from), laneOf(to)];
    const left = kind === JUMP ? removed(queueIn(grid, home), placeOf(cellsIn(grid, home), cellOf(from)), width) : 0;
    const within = kind === JUMP && home === lane;
    const cells = cellsIn(grid, lane) ^ (within ? 1 << cellOf(from) : 0);
    const type = kind === JUMP ? typeOn(grid, from, width) : typeOf(move);
    const queue = inserted(within ? left : queueIn(grid, lane), placeOf(cells, cellOf(to)), type, width);
    if (within && queue === queueIn(grid, lane)) return false;
    // Of neighbours of one type, it doesn't matter which leaves.
    const source =
      kind === DEPLOY ? 0 : within ? 1 : 2 + 8 * home + firstPlaceLeaving(queueIn(grid, home), left, width);
    const key = (queue >>> 0) * 512 + 8 * source + lane;
    return !seen.has(key) && seen.add(key);
  });
  return distinct.length > 0 ? distinct : legal;
}

function firstPlaceLeaving(queue: number, left: number, width: number): number {
  let place = 0;
  while (removed(queue, place, width) !== left) place++;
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
    const greedy = new Greedy(state.board);
    while (!state.outcome && !isSettled(state, root)) state.play(greedy.choose(state, rng));
    const { breakthroughPoints, bonusPoints, lanes } = state.board;
    const unit = Math.max(breakthroughPoints, bonusPoints, 1) / 1000;
    const prospects = state.outcome ? 0 : state.evaluate(0, PROSPECTS);
    const reward = 0.5 + 0.5 * Math.tanh(((state.lead(0) - root.lead(0)) / unit + prospects / unit) / (3 * lanes));
    return state.outcome ? (reward + scoreOf(state.outcome, 0)) / 2 : reward;
  },
};

const PROSPECTS = { points: 0, breakthroughs: 0.3, bonus: 0.3, margin: 0.01 };
