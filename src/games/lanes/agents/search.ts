import type { SearchHints } from "../../../contract/game.js";
import { scoreOf } from "../../../contract/state.js";
import { excluding, firstRun, has, minus, nthOf, sizeOf } from "../../../util/small-set.js";
import { type Formation, NOBODY, type Packing } from "../rules/formation.js";
import type { Grid } from "../rules/grid.js";
import {
  cellOf,
  type CellSet,
  DEPLOY,
  JUMP,
  kindOf,
  laneOf,
  type LanesMove,
  originOf,
  spotOf,
  targetOf,
  typeOf,
} from "../rules/move.js";
import type { LanesState } from "../state.js";
import { Greedy } from "./greedy.js";

/** The middle cell of the gap that a spot lies in, which leaves the most room on either side. */
function middleOfGap(grid: Grid, spot: number, allCells: CellSet): number {
  let free = minus(allCells, grid.cellsIn(laneOf(spot)));
  while (!has(firstRun(free), cellOf(spot))) free = minus(free, firstRun(free));
  const gap = firstRun(free);
  return spotOf(laneOf(spot), nthOf(gap, (sizeOf(gap) - 1) >> 1));
}

/** One move for each way of changing the formations; moves that leave them as they are don't count. */
export function distinctMoves(state: LanesState): LanesMove[] {
  const { grid } = state.side(state.toMove);
  const { packing } = grid.deck;
  const seen = new Set<number>();
  const legal = state.legalMoves();
  if (packing.seesCells) return legal;
  const distinct = legal.filter((move) => {
    const kind = kindOf(move);
    if (kind !== DEPLOY && kind !== JUMP) return true;
    const from = originOf(move);
    const to = targetOf(move);
    if (to !== middleOfGap(grid, to, state.compiled.allCells)) return false;
    const home = laneOf(from);
    const lane = laneOf(to);
    const left = kind === JUMP ? packing.removed(grid.formationIn(home), grid.placeOf(from)) : NOBODY;
    const within = kind === JUMP && home === lane;
    const cells = within ? excluding(grid.cellsIn(lane), cellOf(from)) : grid.cellsIn(lane);
    const slot = kind === JUMP ? grid.slotOn(from) : grid.deck.slotOf(typeOf(move));
    const after = packing.inserted(within ? left : grid.formationIn(lane), packing.placeOf(cells, cellOf(to)), slot);
    if (within && after === grid.formationIn(lane)) return false;
    // Of neighbours of one type, it doesn't matter which leaves.
    const source =
      kind === DEPLOY ? 0 : within ? 1 : 2 + 8 * home + firstPlaceLeaving(packing, grid.formationIn(home), left);
    const key = after * 512 + 8 * source + lane;
    return !seen.has(key) && seen.add(key);
  });
  return distinct.length > 0 ? distinct : legal;
}

function firstPlaceLeaving(packing: Packing, formation: Formation, left: Formation): number {
  let place = 0;
  while (packing.removed(formation, place) !== left) place++;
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
    return state.outcome ? (reward + scoreOf(state.outcome, 0)) / 2 : reward;
  },
};

const PROSPECTS = { points: 0, breakthroughs: 0.3, bonus: 0.3, margin: 0.01 };
