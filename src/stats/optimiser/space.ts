/** One thing to tune: a number from 0 to 1, or, with `choices`, the index of one of several unordered values. */
export interface Dimension {
  readonly choices?: number;
  /** The nearest number that can really be set. */
  snap(coordinate: number): number;
}

export type Point = readonly number[];

/** Some games at one point. */
export interface Sample {
  readonly point: Point;
  /** Samples of one group played with the same luck. */
  readonly group: number;
  readonly games: number;
  /** The mean of each figure of interest, and the variance of that mean. */
  readonly values: readonly number[];
  readonly variances: readonly number[];
}

export interface Luck {
  next(): number;
  int(n: number): number;
}

export function randomPoint(dimensions: readonly Dimension[], rng: Luck): Point {
  return dimensions.map(({ choices, snap }) => (choices ? rng.int(choices) : snap(rng.next())));
}

/** The values at which one dimension is looked at. */
export function gridOf({ choices, snap }: Dimension, steps: number): number[] {
  return choices
    ? [...new Array<number>(choices).keys()]
    : [...new Set(Array.from({ length: steps + 1 }, (_, i) => snap(i / steps)))];
}

/** A value or a ceiling for each figure, in order. Those in one list are one group, such as all unit types being even. */
export type Targets = readonly (readonly (number | { readonly atMost: number })[])[];

/** What is wanted of the figures: each near its target, or without targets, the first as high as can be. */
export class Aim {
  /** How much each figure varies from game to game. Utility is measured in these. */
  readonly scales: readonly number[];

  constructor(
    samples: readonly Sample[],
    private readonly targets?: Targets,
  ) {
    const mean = (j: number): number =>
      samples.reduce((sum, { variances, games }) => sum + variances[j] * games, 0) / samples.length;
    this.scales = samples[0].values.map((_, j) => Math.sqrt(mean(j)));
  }

  utility(values: readonly number[]): number {
    const { targets, scales } = this;
    if (!targets) return values[0] / scales[0];
    // The groups' misses add up as they are: squared, one that is out of reach would hide the others.
    let j = 0;
    let sum = 0;
    for (const group of targets) {
      let squares = 0;
      for (const target of group) {
        const miss = typeof target === "number" ? values[j] - target : Math.max(0, values[j] - target.atMost);
        squares += (miss / scales[j++]) ** 2;
      }
      sum += Math.sqrt(squares);
    }
    return -sum / Math.sqrt(targets.length);
  }
}

export interface Objective {
  readonly dimensions: readonly Dimension[];
  readonly targets?: Targets;
  /** The point to beat. It lacks each coordinate that lies outside the space. */
  readonly start?: readonly (number | undefined)[];
  /** A point that is known to be valid. */
  readonly fallback: Point;
  /** What one pair at one point costs, in games. */
  readonly gamesPerPair: number;
  isValid(point: Point): Promise<boolean>;
  /** Plays this many pairs at each point, on fresh luck for each group. */
  measure(groups: readonly (readonly Point[])[], pairs: number): Promise<Pick<Sample, "values" | "variances">[]>;
}
