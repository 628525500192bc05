import {
  countBelow,
  EMPTY,
  excluding,
  has,
  including,
  lowestOf,
  membersOf,
  nthOf,
  sizeOf,
  withoutLowest,
} from "../../../util/small-set.js";
import { behindForemost, foremost, inserted, NOBODY, type Queue, removed, replaced, typeAt } from "../battle/queue.js";
import {
  cellOf,
  type CellSet,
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

/** One seat's units. Each lane has two numbers: its queue, and its occupied cells. */
export type Grid = number[];

export function emptyGrid(lanes: number): Grid {
  // Built by pushing, so that V8 knows it for an array of small integers without holes.
  const grid: Grid = [];
  while (grid.length < 2 * lanes) grid.push(0);
  return grid;
}

export const queueIn = (grid: Grid, lane: number): Queue => grid[lane << 1] as Queue;
export const cellsIn = (grid: Grid, lane: number): CellSet => grid[(lane << 1) | 1] as CellSet;

const setLane = (grid: Grid, lane: number, queue: Queue, cells: CellSet): void => {
  grid[lane << 1] = queue;
  grid[(lane << 1) | 1] = cells;
};

/** The place in its lane's queue that a unit on this spot has, or would get. */
export const placeOf = (grid: Grid, spot: Spot): number => countBelow(cellsIn(grid, laneOf(spot)), cellOf(spot));

export const isOccupied = (grid: Grid, spot: Spot): boolean => has(cellsIn(grid, laneOf(spot)), cellOf(spot));

/** The type on a spot, or 0. */
export const typeOn = (grid: Grid, spot: Spot, width: number): number =>
  isOccupied(grid, spot) ? typeAt(queueIn(grid, laneOf(spot)), placeOf(grid, spot), width) : 0;

export const countUnits = (grid: Grid): number => {
  let count = 0;
  for (let lane = 0; 2 * lane < grid.length; lane++) count += sizeOf(cellsIn(grid, lane));
  return count;
};

/** A lane's occupied cells; or, given all cells of a lane, its free ones. */
const cellsOf = (grid: Grid, lane: number, freeOf: CellSet): CellSet => (cellsIn(grid, lane) ^ freeOf) as CellSet;

/** The `n`th occupied spot; with `freeOf` as all cells of a lane, the `n`th free one. */
export const nthSpot = (grid: Grid, n: number, freeOf: CellSet): Spot => {
  for (let lane = 0, rest = n; ; lane++) {
    const cells = cellsOf(grid, lane, freeOf);
    if (rest < sizeOf(cells)) return spotOf(lane, nthOf(cells, rest));
    rest -= sizeOf(cells);
  }
};

/** All occupied spots; with `freeOf` as all cells of a lane, all free ones. */
export function spotsOf(grid: Grid, freeOf: CellSet = EMPTY): Spot[] {
  const spots: Spot[] = [];
  for (let lane = 0; 2 * lane < grid.length; lane++) {
    for (let rest = cellsOf(grid, lane, freeOf); rest !== EMPTY; rest = withoutLowest(rest))
      spots.push(spotOf(lane, lowestOf(rest)));
  }
  return spots;
}

export const put = (grid: Grid, spot: Spot, type: number, width: number): void => {
  const lane = laneOf(spot);
  const cells = cellsIn(grid, lane);
  setLane(
    grid,
    lane,
    inserted(queueIn(grid, lane), countBelow(cells, cellOf(spot)), type, width),
    including(cells, cellOf(spot)),
  );
};

/** Takes a unit off the grid and returns its type. */
export const lift = (grid: Grid, spot: Spot, width: number): number => {
  const lane = laneOf(spot);
  const queue = queueIn(grid, lane);
  const cells = cellsIn(grid, lane);
  const place = countBelow(cells, cellOf(spot));
  setLane(grid, lane, removed(queue, place, width), excluding(cells, cellOf(spot)));
  return typeAt(queue, place, width);
};

export const convert = (grid: Grid, spot: Spot, type: number, width: number): void => {
  const queue = queueIn(grid, laneOf(spot));
  const place = placeOf(grid, spot);
  grid[laneOf(spot) << 1] = replaced(queue, place, typeAt(queue, place, width), type, width);
};

export function gridAfter(grid: Grid, move: LanesMove, width: number): Grid {
  const after = grid.slice();
  if (kindOf(move) === DEPLOY) put(after, targetOf(move), typeOf(move), width);
  if (kindOf(move) === JUMP) put(after, targetOf(move), lift(after, originOf(move), width), width);
  if (kindOf(move) === CONVERT) convert(after, targetOf(move), typeOf(move), width);
  return after;
}

/** Takes away the units whose places in the lane's queue are among `places`. */
export function removeAt(grid: Grid, lane: number, places: number, width: number): void {
  for (const [place, cell] of membersOf(cellsIn(grid, lane)).entries())
    if ((places >> place) & 1) lift(grid, spotOf(lane, cell), width);
}

/** A lane's queue with every unit in the place of its cell. */
export function spreadIn(grid: Grid, lane: number, width: number): Queue {
  let spread = NOBODY;
  for (let rest = cellsIn(grid, lane), queue = queueIn(grid, lane); rest !== EMPTY; rest = withoutLowest(rest)) {
    spread = replaced(spread, lowestOf(rest), 0, foremost(queue, width), width);
    queue = behindForemost(queue, width);
  }
  return spread;
}

export const copyInto = (target: Grid, source: Grid): void => {
  for (let i = 0; i < source.length; i++) target[i] = source[i];
};
