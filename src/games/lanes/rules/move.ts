import type { SmallSet } from "../../../util/small-set.js";

/** A spot is a cell of one's own grid: lane × 8 + cell, both from 0. */
export type Spot = number;

export type LaneSet = SmallSet<"lanes">;
/** Some cells of one lane. */
export type CellSet = SmallSet<"cells">;

/** A move packs its kind, a unit type, the spot that it leaves and the spot that it fills. */
export type LanesMove = number;

export const DEPLOY = 0;
export const JUMP = 1;
export const CONVERT = 2;
const PASS = 3;
export const PASS_MOVE = PASS << 16;

export const spotOf = (lane: number, cell: number): Spot => (lane << 3) | cell;
export const laneOf = (spot: Spot): number => spot >> 3;
export const cellOf = (spot: Spot): number => spot & 7;

export const deployment = (type: number, to: Spot): LanesMove => (type << 12) | to;
export const jump = (from: Spot, to: Spot): LanesMove => (JUMP << 16) | (from << 6) | to;
export const conversion = (at: Spot, type: number): LanesMove => (CONVERT << 16) | (type << 12) | (at << 6) | at;

export const kindOf = (move: LanesMove): number => move >> 16;
export const endsTurn = (move: LanesMove): boolean => kindOf(move) === DEPLOY || kindOf(move) === PASS;
export const typeOf = (move: LanesMove): number => (move >> 12) & 15;
export const originOf = (move: LanesMove): Spot => (move >> 6) & 63;
export const targetOf = (move: LanesMove): Spot => move & 63;

/** An allowance is a set of bits: what the seat to move may do. Bit `type` allows deploying or converting to it. */
export const ALL_TYPES = 0x1fe;
export const MAY_JUMP = 1 << 9;
export const MAY_CONVERT = 1 << 10;
