import type { SmallSet } from "../../../util/small-set.js";

/** A spot is a cell of one's own grid: lane × 8 + cell, both from 0. */
export type Spot = number;

export type LaneSet = SmallSet<"lanes">;
/** Some cells of one lane. */
export type CellSet = SmallSet<"cells">;

export const spotOf = (lane: number, cell: number): Spot => (lane << 3) | cell;
export const laneOf = (spot: Spot): number => spot >> 3;
export const cellOf = (spot: Spot): number => spot & 7;
