// What each of many things adds to the score, where both sides are dealt them at random.
//
// That is the least-squares fit of the result on the two sides' difference in counts. Its usual sums grow with the square
// of the things. But the deal is random, so the counts are known to be unrelated, and each effect can be read off by
// itself. All that the full fit gains is less noise, by taking the other effects out of each result. A guess from earlier
// games does that as well, and a wrong guess biases nothing.

/** Guesses and misses are whole numbers of these parts of a win, so that sums merge exactly. */
export const PARTS = 1000;

/** For each thing, sums over games. `x` is how many more of it seat 1 had, and `miss` the result less its guess. */
export interface DealSums {
  /** x² */
  readonly weights: readonly number[];
  /** x² × the guess of its effect */
  readonly guessed: readonly number[];
  /** x × miss */
  readonly misses: readonly number[];
  /** (x × miss)² */
  readonly squares: readonly number[];
}

export function mergeDealSums(a: DealSums, b: DealSums): DealSums {
  const added = (key: keyof DealSums): number[] => a[key].map((sum, i) => sum + b[key][i]);
  return { weights: added("weights"), guessed: added("guessed"), misses: added("misses"), squares: added("squares") };
}

/** Only the differences between effects mean something. In those, their errors count as independent. */
export interface Effect {
  readonly value: number;
  readonly variance: number;
}

/** `shares` say how much of all that is dealt each thing makes up. The effects' mean, by those shares, is 0. */
export function effectsOf({ weights, guessed, misses, squares }: DealSums, shares: readonly number[]): Effect[] {
  const effects = shares.map((share, i) => {
    const weight = Math.max(weights[i], 1);
    // More of one thing is less of the others. One imagined full miss keeps a few games from looking certain.
    return {
      value: (guessed[i] + (1 - share) * misses[i]) / weight / PARTS,
      variance: ((1 - share) * (squares[i] / PARTS ** 2 + 1)) / weight ** 2,
    };
  });
  const mean = effects.reduce((sum, { value }, i) => sum + shares[i] * value, 0);
  return effects.map(({ value, variance }) => ({ value: value - mean, variance }));
}

/** Each effect against the plain mean of all. */
export function againstMean(effects: readonly Effect[]): Effect[] {
  const count = effects.length;
  const mean = effects.reduce((sum, { value }) => sum + value, 0) / count;
  const ofMean = effects.reduce((sum, { variance }) => sum + variance, 0) / count ** 2;
  return effects.map(({ value, variance }) => ({ value: value - mean, variance: variance * (1 - 2 / count) + ofMean }));
}
