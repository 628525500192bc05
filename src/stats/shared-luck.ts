// Matchups and variants play the same streams of luck, so their errors are correlated. To see how much, the pairs
// are dealt into fixed groups: two matchups that do well in the same groups share their luck.

import type { Estimate, Interval } from "./intervals.js";

export const GROUPS = 32;

/** For each group: its pairs, and the agent's half points in them. A pair's group is its number modulo `GROUPS`. */
export interface Groups {
  readonly pairs: readonly number[];
  readonly halves: readonly number[];
}

/** How a score strays from group to group, at length 1. Empty where it doesn't stray, and `undefined` where unknown. */
export type Pattern = readonly number[] | undefined;

export function patternOf(groups: Groups | undefined, sign = 1): Pattern {
  if (!groups) return undefined;
  const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
  const mean = total(groups.halves) / total(groups.pairs);
  const strays = groups.halves.map((halves, i) => halves - mean * groups.pairs[i]);
  const length = Math.sqrt(total(strays.map((stray) => stray * stray)));
  return length > 1e-9 ? strays.map((stray) => (sign * stray) / length) : [];
}

/** One error of a sum: its size, signed as it enters the sum. */
export interface Stray {
  readonly size: number;
  readonly pattern: Pattern;
}

/** The size of a sum of errors. One whose pattern is unknown is taken to go with all others, which is the worst case. */
export function jointError(strays: readonly Stray[]): number {
  const sums = new Float64Array(GROUPS);
  let independent = 0;
  let unknown = 0;
  for (const { size, pattern } of strays) {
    if (!pattern) unknown += Math.abs(size);
    else if (pattern.length === 0) independent += size * size;
    else for (let i = 0; i < GROUPS; i++) sums[i] += size * pattern[i];
  }
  return unknown + Math.sqrt(sums.reduce((sum, each) => sum + each * each, independent));
}

/** Student's t over `z`, for a correlation that is known from the groups alone. */
export const widening = (z: number): number =>
  1 + (z * z + 1) / (4 * (GROUPS - 1)) + (z * z + 1) ** 2 / (19 * (GROUPS - 1) ** 2);

export interface Term {
  readonly weight: number;
  readonly interval: Interval;
  readonly pattern: Pattern;
}

/** A weighted sum of figures from shared luck, whose intervals all have that `z`. They may be lopsided. */
export function weightedSum(terms: readonly Term[], z: number): Estimate {
  const value = terms.reduce((sum, { weight, interval }) => sum + weight * interval.value, 0);
  const reach = (sign: number): number =>
    widening(z) *
    jointError(
      terms.map(({ weight, interval, pattern }) => ({
        size: weight * Math.abs((sign * weight > 0 ? interval.high : interval.low) - interval.value),
        pattern,
      })),
    );
  const down = reach(-1);
  const up = reach(1);
  return { value, low: value - down, high: value + up, variance: ((down + up) / 2 / z) ** 2 };
}
