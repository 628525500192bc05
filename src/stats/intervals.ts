/** The normal quantile of a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export const ZERO: Interval = { value: 0, low: 0, high: 0 };

export interface Estimate extends Interval {
  /** Of `value`. Never 0, however alike the sample. */
  readonly variance: number;
}

export function wilson(rate: number, trials: number, z = Z95): Interval {
  if (trials === 0) return { value: rate, low: 0, high: 1 };
  const pull = (z * z) / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * rate * (1 - rate) + (pull * pull) / 4) / (1 + pull);
  return { value: rate, low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}

/**
 * The mean of values between 0 and 1, one for each pair, where `counts[i]` pairs had `values[i]`: a Wilson interval
 * on as many independent trials as would vary this much. One imagined pair of the greatest spread is added, so
 * that a sample whose pairs are all alike doesn't look certain.
 */
export function rateOfPairs(values: readonly number[], counts: readonly number[], z = Z95): Estimate {
  const total = (term: (value: number) => number): number => counts.reduce((sum, n, i) => sum + n * term(values[i]), 0);
  const pairs = total(() => 1);
  if (pairs === 0) return { value: 0.5, low: 0, high: 1, variance: 0.25 };
  const rate = total((value) => value) / pairs;
  return rateOfSpread(
    rate,
    total((value) => (value - rate) ** 2),
    pairs,
    z,
  );
}

/** The same, from the values' mean and the sum of their squared deviations. */
export function rateOfSpread(rate: number, spread: number, pairs: number, z = Z95): Estimate {
  const trials = (pairs * (pairs * rate * (1 - rate) + 1)) / (spread + 1);
  return { ...wilson(rate, trials, z), variance: (spread + 1) / pairs ** 2 };
}

/**
 * The mean of `count` independent values whose squared deviations add up to `spread`. As above, one imagined
 * value that lies `reach` away keeps a sample without any spread from looking certain.
 */
export function meanOfPairs(mean: number, spread: number, count: number, reach: number, z = Z95): Estimate {
  const variance = (spread + reach * reach) / (count * Math.max(count - 1, 1));
  const half = z * Math.sqrt(variance);
  return { value: mean, low: mean - half, high: mean + half, variance };
}

/** `after` minus `before`, of independent samples, by Newcombe's joining of their intervals. */
export function difference(before: Estimate, after: Estimate): Estimate {
  const value = after.value - before.value;
  return {
    value,
    low: value - Math.hypot(after.value - after.low, before.high - before.value),
    high: value + Math.hypot(after.high - after.value, before.value - before.low),
    variance: before.variance + after.variance,
  };
}

/** The mean of `after[i]` minus `before[i]`, for pairs that were played on the same luck. */
export function pairedDifference(
  before: readonly number[],
  after: readonly number[],
  reach: number,
  z = Z95,
): Estimate {
  const mean = after.reduce((sum, value, i) => sum + value - before[i], 0) / after.length;
  const spread = after.reduce((sum, value, i) => sum + (value - before[i] - mean) ** 2, 0);
  return meanOfPairs(mean, spread, after.length, reach, z);
}

/** Whether an interval lies within the limits, outside them, or across one. */
export function placeOf({ low, high }: Interval, min = -Infinity, max = Infinity): "within" | "outside" | "across" {
  return low >= min && high <= max ? "within" : high < min || low > max ? "outside" : "across";
}

export function clamped<T extends Interval>(interval: T, min: number, max: number): T {
  return { ...interval, low: Math.max(min, interval.low), high: Math.min(max, interval.high) };
}

/** The lead of the other side. */
export function negated<T extends Interval>(lead: T): T {
  return { ...lead, value: 0 - lead.value, low: 0 - lead.high, high: 0 - lead.low };
}

/** The score of the other side. */
export function complement<T extends Interval>(score: T): T {
  return { ...score, value: 1 - score.value, low: 1 - score.high, high: 1 - score.low };
}
