import type { Rng } from "../../../contract/rng.js";
import { EMPTY, has, lowestOf, minus, withoutLowest } from "../../../util/small-set.js";
import type { CompiledRules } from "./compiled.js";
import { cellsIn, countUnits, type Grid, isOccupied, nthSpot, typeOn } from "./grid.js";
import {
  ALL_TYPES,
  cellOf,
  conversion,
  deployment,
  jump,
  laneOf,
  type LanesMove,
  MAY_CONVERT,
  MAY_JUMP,
  originOf,
  PASS_MOVE,
  spotOf,
  targetOf,
  typeOf,
} from "./move.js";

/** Scratch space, since a list that grows by `push` is copied again and again. No grid has more spots or moves. */
const FREE = new Uint8Array(48);
const LISTED: LanesMove[] = [];
while (LISTED.length < 1024) LISTED.push(0);

/** Empty where the allowance leaves no move. */
export function movesWithin(compiled: CompiledRules, grid: Grid, allowance: number): LanesMove[] {
  const { types, width, lanes, allCells } = compiled;
  let free = 0;
  for (let lane = 0; lane < lanes; lane++) {
    for (let rest = minus(allCells, cellsIn(grid, lane)); rest !== EMPTY; rest = withoutLowest(rest))
      FREE[free++] = spotOf(lane, lowestOf(rest));
  }
  let count = 0;
  if (free === 0) LISTED[count++] = PASS_MOVE;
  for (let type = 1; type <= types; type++) {
    if ((allowance >> type) & 1) for (let i = 0; i < free; i++) LISTED[count++] = deployment(type, FREE[i]);
  }
  for (let lane = 0; lane < lanes && allowance & (MAY_JUMP | MAY_CONVERT); lane++) {
    for (let rest = cellsIn(grid, lane); rest !== EMPTY; rest = withoutLowest(rest)) {
      const from = spotOf(lane, lowestOf(rest));
      if (allowance & MAY_JUMP) for (let i = 0; i < free; i++) LISTED[count++] = jump(from, FREE[i]);
      const others = allowance & MAY_CONVERT ? allowance & ~(1 << typeOn(grid, from, width)) : 0;
      for (let type = 1; type <= types; type++) if ((others >> type) & 1) LISTED[count++] = conversion(from, type);
    }
  }
  return LISTED.slice(0, count);
}

/** Uniform over `movesWithin`, without listing them, for an allowance with every type. */
export function randomMoveWithin(compiled: CompiledRules, grid: Grid, allowance: number, rng: Rng): LanesMove {
  const { types, allCells } = compiled;
  const units = countUnits(grid);
  const free = compiled.spots - units;
  const jumps = allowance & MAY_JUMP ? units * free : 0;
  const conversions = allowance & MAY_CONVERT ? units * (types - 1) : 0;
  const drawn = rng.int(jumps + conversions + Math.max(free * types, 1));
  if (drawn >= jumps + conversions) {
    return free === 0 ? PASS_MOVE : deployment(1 + rng.int(types), nthSpot(grid, rng.int(free), allCells));
  }
  const from = nthSpot(grid, rng.int(units), EMPTY);
  if (drawn < jumps) return jump(from, nthSpot(grid, rng.int(free), allCells));
  const type = 1 + rng.int(types - 1);
  return conversion(from, type + Number(type >= typeOn(grid, from, compiled.width)));
}

/** Whether any value is among `movesWithin`, without listing them. */
export function isWithin(compiled: CompiledRules, grid: Grid, allowance: number, move: LanesMove): boolean {
  if (typeof move !== "number") return false;
  if (move === PASS_MOVE) return countUnits(grid) === compiled.spots;
  const from = originOf(move);
  const to = targetOf(move);
  const type = typeOf(move);
  if (laneOf(from) >= compiled.lanes || laneOf(to) >= compiled.lanes || !has(compiled.allCells, cellOf(to)))
    return false;
  const mayUse = ((allowance & ALL_TYPES) >> type) % 2 === 1;
  if (!isOccupied(grid, to))
    return move === jump(from, to)
      ? (allowance & MAY_JUMP) !== 0 && isOccupied(grid, from)
      : move === deployment(type, to) && mayUse;
  return (
    move === conversion(to, type) &&
    (allowance & MAY_CONVERT) !== 0 &&
    mayUse &&
    typeOn(grid, to, compiled.width) !== type
  );
}
