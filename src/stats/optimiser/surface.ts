import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Aim, Dimension, Point, Sample } from "./space.js";

/** With more numbers than this, there are too many products of two to estimate. */
const MOST_INTERACTING = 12;

/** How large a coefficient is expected to be at most, in units of one game's spread. */
const PRIOR_SIZE = 0.3;

/** A weighted quadratic regression of each figure on the dimensions. */
export class Surface {
  /** Where the weighted samples lie, for each dimension. */
  readonly centre: number[];
  readonly spread: number[];
  /** The weighted number of games. */
  readonly games: number;
  private readonly numeric: number[];
  private readonly terms: Float64Array;
  private readonly firstProduct: number;
  private readonly intercepts: number[];
  private readonly coefficients: number[][];
  private readonly precision: CholeskyDecomposition;

  /** `weights` are in games. */
  constructor(
    private readonly dimensions: readonly Dimension[],
    private readonly aim: Aim,
    samples: readonly Sample[],
    weights: readonly number[],
  ) {
    this.games = weights.reduce((sum, weight) => sum + weight, 0);
    const mean = (of: (sample: Sample, i: number) => number): number =>
      samples.reduce((sum, sample, i) => sum + weights[i] * of(sample, i), 0) / this.games;
    this.centre = dimensions.map((_, d) => mean(({ point }) => point[d]));
    this.spread = dimensions.map((_, d) =>
      Math.max(0.002, Math.sqrt(mean(({ point }) => (point[d] - this.centre[d]) ** 2))),
    );
    this.numeric = [...dimensions.keys()].filter((d) => !dimensions[d].choices);
    const count = this.numeric.length;
    this.firstProduct = dimensions.reduce((sum, { choices = 2 }) => sum + choices, 0);
    this.terms = new Float64Array(this.firstProduct + (count <= MOST_INTERACTING ? (count * (count - 1)) / 2 : 0));

    const { gram, moments } = this.normalEquations(samples, weights);
    const fitted = (productSize: number): CholeskyDecomposition => {
      const priors = Array.from(this.terms, (_, t) => (t < this.firstProduct ? PRIOR_SIZE : productSize) ** -2);
      return new CholeskyDecomposition(Matrix.diag(priors).add(gram));
    };
    this.precision = fitted(this.productSize(fitted(PRIOR_SIZE).solve(moments), gram));
    this.coefficients = this.precision
      .solve(moments)
      .transpose()
      .to2DArray()
      .map((row, j) => row.map((value) => value * aim.scales[j]));
    this.intercepts = aim.scales.map(() => 0);
    const predicted = samples.map(({ point }) => this.predict(point));
    this.intercepts = aim.scales.map((_, j) => mean(({ values }, i) => values[j] - predicted[i][j]));
  }

  predict(point: Point): number[] {
    const terms = this.termsOf(point);
    return this.coefficients.map((row, j) => {
      let value = this.intercepts[j];
      for (let t = 0; t < terms.length; t++) value += row[t] * terms[t];
      return value;
    });
  }

  utility(point: Point): number {
    return this.aim.utility(this.predict(point));
  }

  /** The standard error of the difference in utility between two points, if the surface has the right shape. */
  error(a: Point, b: Point): number {
    const first = Array.from(this.termsOf(a));
    const gap = Matrix.columnVector(Array.from(this.termsOf(b), (term, t) => term - first[t]));
    return Math.sqrt(gap.dot(this.precision.solve(gap)));
  }

  /** Valid until the next call. */
  private termsOf(point: Point): Float64Array {
    const { terms, numeric, centre, spread } = this;
    let t = 0;
    for (let d = 0; d < point.length; d++) {
      const { choices } = this.dimensions[d];
      if (choices) for (let choice = 0; choice < choices; choice++) terms[t++] = Number(point[d] === choice);
      else {
        const z = (terms[t++] = (point[d] - centre[d]) / spread[d]);
        terms[t++] = z * z;
      }
    }
    for (let a = 0; t < terms.length; a++) {
      const z = (point[numeric[a]] - centre[numeric[a]]) / spread[numeric[a]];
      for (let b = a + 1; b < numeric.length; b++)
        terms[t++] = (z * (point[numeric[b]] - centre[numeric[b]])) / spread[numeric[b]];
    }
    return terms;
  }

  /** Each group is measured from its own mean, which takes out the luck that its samples share. */
  private normalEquations(samples: readonly Sample[], weights: readonly number[]): { gram: Matrix; moments: Matrix } {
    const size = this.terms.length;
    const width = size + this.aim.scales.length;
    const sums = Array.from({ length: size }, () => new Float64Array(width));
    const addOuter = (row: Float64Array, weight: number): void => {
      for (let a = 0; a < size; a++)
        for (let b = a, factor = weight * row[a], line = sums[a]; b < width; b++) line[b] += factor * row[b];
    };
    const groups = new Map<number, { total: Float64Array; weight: number }>();
    const row = new Float64Array(width);
    samples.forEach(({ point, values, group }, i) => {
      if (weights[i] < 1e-3) return;
      row.set(this.termsOf(point));
      row.set(
        values.map((value, j) => value / this.aim.scales[j]),
        size,
      );
      addOuter(row, weights[i]);
      const own = groups.get(group) ?? { total: new Float64Array(width), weight: 0 };
      groups.set(group, own);
      for (let t = 0; t < width; t++) own.total[t] += weights[i] * row[t];
      own.weight += weights[i];
    });
    for (const { total, weight } of groups.values()) addOuter(total, -1 / weight);
    return {
      gram: new Matrix(sums.map((_, a) => sums.map((_, b) => sums[Math.min(a, b)][Math.max(a, b)]))),
      moments: new Matrix(sums.map((line) => Array.from(line.subarray(size)))),
    };
  }

  /** How large the products' coefficients are beyond their noise. Mostly they are many and small, and had best be shrunk. */
  private productSize(coefficients: Matrix, gram: Matrix): number {
    const products = [...this.terms.keys()].slice(this.firstProduct);
    const excess = products.flatMap((t) =>
      coefficients.getRow(t).map((value) => value ** 2 - 1 / (gram.get(t, t) + PRIOR_SIZE ** -2)),
    );
    return Math.sqrt(Math.max(1e-8, excess.reduce((sum, value) => sum + value, 0) / Math.max(1, excess.length)));
  }
}
