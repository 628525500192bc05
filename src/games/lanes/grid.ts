import { countByte, nthOfByte } from "../../core/bits.js";
import {
  cellOf,
  CONVERT,
  DEPLOY,
  JUMP,
  kindOf,
  laneOf,
  type LanesMove,
  originOf,
  type Spot,
  spotOf,
  targetOf,
  typeOf,
} from "./move.js";
import { inserted, type Queue, removed, replaced, typeAt } from "./queue.js";

/** One seat's units. Each lane has two numbers: its queue, and a bit for each occupied cell. */
export type Grid = number[];

export function emptyGrid(lanes: number): Grid {
  // Built by pushing, so that V8 knows it for an array of small integers without holes.
  const grid: Grid = [];
  while (grid.length < 2 * lanes) grid.push(0);
  return grid;
}

export const queueIn = (grid: Grid, lane: number): Queue => grid[lane << 1];
export const cellsIn = (grid: Grid, lane: number): number => grid[(lane << 1) | 1];

/** How many of the occupied `cells` lie before `cell`: its place in the queue. */
export const placeOf = (cells: number, cell: number): number => countByte(cells & ((1 << cell) - 1));

export const isOccupied = (grid: Grid, spot: Spot): boolean =>
  ((cellsIn(grid, laneOf(spot)) >> cellOf(spot)) & 1) === 1;

/** The type on a spot, or 0. */
export const typeOn = (grid: Grid, spot: Spot, width: number): number => {
  const lane = laneOf(spot);
  return isOccupied(grid, spot) ? typeAt(queueIn(grid, lane), placeOf(cellsIn(grid, lane), cellOf(spot)), width) : 0;
};

export const countUnits = (grid: Grid): number => {
  let count = 0;
  for (let i = 1; i < grid.length; i += 2) count += countByte(grid[i]);
  return count;
};

/** The `n`th occupied spot; with `flip` as all cells of a lane, the `n`th free one. */
export const nthSpot = (grid: Grid, n: number, flip: number): Spot => {
  for (let lane = 0, rest = n; ; lane++) {
    const cells = cellsIn(grid, lane) ^ flip;
    if (rest < countByte(cells)) return spotOf(lane, nthOfByte(cells, rest));
    rest -= countByte(cells);
  }
};

/** All occupied spots; with `flip` as all cells of a lane, all free ones. */
export function spotsOf(grid: Grid, flip = 0): Spot[] {
  const spots: Spot[] = [];
  for (let lane = 0; 2 * lane < grid.length; lane++) {
    const cells = cellsIn(grid, lane) ^ flip;
    for (let n = 0; n < countByte(cells); n++) spots.push(spotOf(lane, nthOfByte(cells, n)));
  }
  return spots;
}

export const put = (grid: Grid, spot: Spot, type: number, width: number): void => {
  const at = 2 * laneOf(spot);
  grid[at] = inserted(grid[at], placeOf(grid[at + 1], cellOf(spot)), type, width);
  grid[at + 1] |= 1 << cellOf(spot);
};

/** Takes a unit off the grid and returns its type. */
export const lift = (grid: Grid, spot: Spot, width: number): number => {
  const at = 2 * laneOf(spot);
  const queue = grid[at];
  const place = placeOf(grid[at + 1], cellOf(spot));
  grid[at] = removed(queue, place, width);
  grid[at + 1] ^= 1 << cellOf(spot);
  return typeAt(queue, place, width);
};

export const convert = (grid: Grid, spot: Spot, type: number, width: number): void => {
  const at = 2 * laneOf(spot);
  grid[at] = replaced(grid[at], placeOf(grid[at + 1], cellOf(spot)), type, width);
};

export function gridAfter(grid: Grid, move: LanesMove, width: number): Grid {
  const after = grid.slice();
  if (kindOf(move) === DEPLOY) put(after, targetOf(move), typeOf(move), width);
  if (kindOf(move) === JUMP) put(after, targetOf(move), lift(after, originOf(move), width), width);
  if (kindOf(move) === CONVERT) convert(after, targetOf(move), typeOf(move), width);
  return after;
}

export function removeForemost(grid: Grid, lane: number, count: number, width: number): void {
  for (let i = 0; i < count; i++) lift(grid, spotOf(lane, nthOfByte(cellsIn(grid, lane), 0)), width);
}

export const copyInto = (target: Grid, source: Grid): void => {
  for (let i = 0; i < source.length; i++) target[i] = source[i];
};

/** The lowest run of neighbouring bits. Every free cell of one run gives a newcomer the same place in the queue. */
export const firstGap = (free: number): number => free & ~((free | (free - 1)) + 1);

/** The place in the queue that a unit put into `gap` gets. */
export const placeOfGap = (cells: number, gap: number): number => countByte(cells & (gap - 1));
