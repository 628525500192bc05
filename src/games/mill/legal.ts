import type { Rng } from "../../contract/rng.js";
import { lowestBit } from "../../util/bits.js";
import { nthOf, sizeOf, type SmallSet } from "../../util/small-set.js";
import {
  anticlockwise,
  clockwise,
  countPoints,
  inward,
  NEIGHBOURS,
  neighboursOf,
  outward,
  type Points,
} from "./board.js";
import { type MillMove, moveOf } from "./move.js";

/** The `n`th point of a set, from 0. It picks the ring without a branch, which the processor would guess wrong. */
const nthPoint = (points: Points, n: number): number => {
  const outer = sizeOf((points & 255) as SmallSet);
  const middle = sizeOf(((points >> 8) & 255) as SmallSet);
  const pastOuter = (outer - 1 - n) >> 31;
  const pastMiddle = (outer + middle - 1 - n) >> 31;
  const first = (pastOuter & 8) + (pastMiddle & 8);
  return first + nthOf(((points >> first) & 255) as SmallSet, n - (pastOuter & outer) - (pastMiddle & middle));
};

/** The placements on these points, or the removals from them. */
export const movesTo = (from: number, targets: Points): MillMove[] => {
  const moves: MillMove[] = [];
  for (let rest = targets; rest !== 0; rest &= rest - 1) moves.push(moveOf(from, lowestBit(rest)));
  return moves;
};

/** The slides of these stones, or their flights. */
export const movementsOf = (stones: Points, free: Points, flies: boolean): MillMove[] => {
  const moves: MillMove[] = [];
  for (let movers = flies ? stones : stones & neighboursOf(free); movers !== 0; movers &= movers - 1) {
    const from = lowestBit(movers);
    for (let rest = flies ? free : free & NEIGHBOURS[from]; rest !== 0; rest &= rest - 1)
      moves.push(moveOf(from, lowestBit(rest)));
  }
  return moves;
};

/** A uniformly random slide, of which there must be one. */
export const anySlide = (stones: Points, free: Points, rng: Rng): MillMove => {
  const forward = clockwise(stones) & free;
  const backward = anticlockwise(stones) & free;
  // Spokes end only on middles, so the outward slides are counted on the corners' bits.
  const alongSpokes = (inward(stones) & free) | ((outward(stones) & free) >> 1);
  const forwards = countPoints(forward);
  const alongRings = forwards + countPoints(backward);
  const drawn = rng.int(alongRings + countPoints(alongSpokes));
  if (drawn < forwards) {
    const to = nthPoint(forward, drawn);
    return moveOf((to & 24) | ((to - 1) & 7), to);
  }
  if (drawn < alongRings) {
    const to = nthPoint(backward, drawn - forwards);
    return moveOf((to & 24) | ((to + 1) & 7), to);
  }
  const bit = nthPoint(alongSpokes, drawn - alongRings);
  return bit & 1 ? moveOf(bit - 8, bit) : moveOf(bit + 9, bit + 1);
};

export function anyOf(points: Points, rng: Rng): number {
  return nthPoint(points, rng.int(countPoints(points)));
}
