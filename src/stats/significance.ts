import type { Estimate } from "./intervals.js";

export const normalDensity = (x: number): number => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

/** The chance that a standard normal value lies further from 0 than `z`, to about twelve digits. */
export function twoSidedP(z: number): number {
  const x = Math.abs(z);
  const density = normalDensity(x);
  if (x > 3) {
    // Laplace's continued fraction for the tail.
    let fraction = x;
    for (let k = 60; k > 0; k--) fraction = x + k / fraction;
    return (2 * density) / fraction;
  }
  let sum = 0;
  for (let [term, k] = [x, 1]; term > 1e-17; term *= (x * x) / (k += 2)) sum += term;
  return 1 - 2 * density * sum;
}

/** Φ: the chance that a standard normal value lies below `x`. */
export function normalBelow(x: number): number {
  const tail = twoSidedP(Math.min(Math.abs(x), 10)) / 2;
  return x < 0 ? tail : 1 - tail;
}

/** The `z` of a two-sided interval that misses with the chance `p`. */
export function zFor(p: number): number {
  let low = 0;
  let high = 40;
  while (high - low > 1e-9)
    [low, high] = twoSidedP((low + high) / 2) > p ? [(low + high) / 2, high] : [low, (low + high) / 2];
  return high;
}

/** Of the hypothesis that the true value is 0. */
export function pOf({ value, variance }: Estimate): number {
  return twoSidedP(value / Math.sqrt(variance));
}

/** Holm's adjustment: of those below 0.05 afterwards, any is a false alarm in at most 5% of studies. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  [...ps.keys()]
    .sort((a, b) => ps[a] - ps[b])
    .forEach((i, rank) => (adjusted[i] = highest = Math.max(highest, Math.min(1, ps[i] * (ps.length - rank)))));
  return adjusted;
}

/** Intervals by `anytimeZ` are tightest after about eight times this many pairs. */
const PRIOR_PAIRS = 200;

/**
 * A `z` for intervals that may be looked at after every pair: the chance that any of them misses is at most
 * `alpha`. It is Robbins's boundary for a normal mixture.
 */
export function anytimeZ(pairs: number, alpha: number): number {
  return Math.sqrt((1 + PRIOR_PAIRS / pairs) * Math.log((1 + pairs / PRIOR_PAIRS) / alpha ** 2));
}
