export interface Evaluated<T, Result> {
  readonly candidate: T;
  /** One for each round that it has played. */
  readonly results: readonly Result[];
  readonly value: number;
}

/** How many candidates are still in, and how many pairs of games each plays. */
export interface Round {
  readonly size: number;
  readonly pairs: number;
}

export interface Evaluation<T, Result> {
  /** A result for each candidate, all on the same luck. */
  play(candidates: readonly T[], pairs: number): Promise<Result[]>;
  /** Higher is better. */
  value(results: readonly Result[], candidate: T): number;
}

/**
 * Successive halving: after each round the worst candidates are dropped, so that most games go to the best ones.
 * The first candidate is the one to beat, and stays to the end. Returns those of the last round, best first.
 */
export async function race<T, Result>(
  candidates: readonly T[],
  rounds: readonly Round[],
  evaluation: Evaluation<T, Result>,
): Promise<Evaluated<T, Result>[]> {
  let left = candidates.map((candidate): Evaluated<T, Result> => ({ candidate, results: [], value: 0 }));
  const bestFirst = (some: typeof left): typeof left => some.toSorted((a, b) => b.value - a.value);
  for (const { size, pairs } of rounds) {
    left = [left[0], ...bestFirst(left.slice(1))].slice(0, size);
    const played = await evaluation.play(
      left.map(({ candidate }) => candidate),
      pairs,
    );
    left = left.map(({ candidate, results: earlier }, i) => {
      const results = [...earlier, played[i]];
      return { candidate, results, value: evaluation.value(results, candidate) };
    });
  }
  return bestFirst(left);
}
