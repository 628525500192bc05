import type { Rng } from "../../core/rng.js";
import type { Board } from "./board.js";
import { countUnits, type Grid, nthSpot, spotsOf, typeOn } from "./grid.js";
import { conversion, deployment, jump, type LanesMove, MAY_CONVERT, MAY_JUMP, PASS_MOVE } from "./move.js";

/** Empty where the allowance leaves no move. */
export function movesWithin(board: Board, grid: Grid, allowance: number): LanesMove[] {
  const free = spotsOf(grid, board.allCells);
  const moves: LanesMove[] = free.length === 0 ? [PASS_MOVE] : [];
  for (let type = 1; type <= board.types; type++) {
    if ((allowance >> type) & 1) for (const to of free) moves.push(deployment(type, to));
  }
  for (const from of spotsOf(grid)) {
    if (allowance & MAY_JUMP) for (const to of free) moves.push(jump(from, to));
    const types = allowance & MAY_CONVERT ? allowance & ~(1 << typeOn(grid, from, board.width)) : 0;
    for (let type = 1; type <= board.types; type++) if ((types >> type) & 1) moves.push(conversion(from, type));
  }
  return moves;
}

/** Uniform over `movesWithin`, without listing them, for an allowance with every type. */
export function randomMoveWithin(board: Board, grid: Grid, allowance: number, rng: Rng): LanesMove {
  const { types, allCells } = board;
  const units = countUnits(grid);
  const free = board.spots - units;
  const jumps = allowance & MAY_JUMP ? units * free : 0;
  const conversions = allowance & MAY_CONVERT ? units * (types - 1) : 0;
  const drawn = rng.int(jumps + conversions + Math.max(free * types, 1));
  if (drawn >= jumps + conversions) {
    return free === 0 ? PASS_MOVE : deployment(1 + rng.int(types), nthSpot(grid, rng.int(free), allCells));
  }
  const from = nthSpot(grid, rng.int(units), 0);
  if (drawn < jumps) return jump(from, nthSpot(grid, rng.int(free), allCells));
  const type = 1 + rng.int(types - 1);
  return conversion(from, type + Number(type >= typeOn(grid, from, board.width)));
}
