import type { Spot } from "./spot.js";

/**
 * A move packs its kind, a type of the table (from 1), the spot that it leaves and the spot that it fills. Baselines and
 * checkpoints hash these numbers, so the four low bits of the type stay below the kind, and the others stand above it.
 */
export type LanesMove = number;

export const DEPLOY = 0;
export const JUMP = 1;
export const CONVERT = 2;
const PASS = 3;
export const PASS_MOVE = PASS << 16;

export const deployment = (type: number, to: Spot): LanesMove => ((type >> 4) << 18) | ((type & 15) << 12) | to;
export const jump = (from: Spot, to: Spot): LanesMove => (JUMP << 16) | (from << 6) | to;
export const conversion = (at: Spot, type: number): LanesMove => (CONVERT << 16) | (at << 6) | deployment(type, at);

export const kindOf = (move: LanesMove): number => (move >> 16) & 3;
/** Whether it is a jump or a conversion, which cost action points. */
export const isAction = (move: LanesMove): boolean => kindOf(move) === JUMP || kindOf(move) === CONVERT;
export const typeOf = (move: LanesMove): number => ((move >> 18) << 4) | ((move >> 12) & 15);
export const originOf = (move: LanesMove): Spot => (move >> 6) & 63;
export const targetOf = (move: LanesMove): Spot => move & 63;
