import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Aim, Dimension, Point, Sample } from "./space.js";

/** With more numbers than this, there are too many products of two to estimate. */
const MOST_INTERACTING = 12;

/** How large a coefficient is expected to be at most, in units of one game's spread. */
const PRIOR_SIZE = 0.3;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * A weighted regression of each figure on the dimensions: a quadratic, with cubes for lopsided hills and products
 * for slanting ridges. Those two kinds of terms count only as far as the samples show them to be more than noise.
 */
export class Surface {
  /** Where the weighted samples lie, for each dimension. */
  readonly centre: number[];
  readonly spread: number[];
  /** The standard error of the samples' weighted mean utility, once the luck that they share is taken out. */
  readonly noise: number;
  private readonly numeric: number[];
  private readonly terms: Float64Array;
  private readonly intercepts: number[];
  private readonly coefficients: number[][];
  private readonly precision: CholeskyDecomposition;
  /** The variance of one game that is left, as a share of all. */
  private readonly unexplained: number;

  /** `weights` are in games. */
  constructor(
    private readonly dimensions: readonly Dimension[],
    private readonly aim: Aim,
    samples: readonly Sample[],
    weights: readonly number[],
  ) {
    const games = sum(weights);
    const mean = (of: (sample: Sample, i: number) => number): number =>
      sum(samples.map((sample, i) => weights[i] * of(sample, i))) / games;
    this.centre = dimensions.map((_, d) => mean(({ point }) => point[d]));
    this.spread = dimensions.map((_, d) =>
      Math.max(0.002, Math.sqrt(mean(({ point }) => (point[d] - this.centre[d]) ** 2))),
    );
    this.numeric = [...dimensions.keys()].filter((d) => !dimensions[d].choices);
    const count = this.numeric.length;
    const firstCube = sum(dimensions.map(({ choices = 2 }) => choices));
    const firstProduct = firstCube + count;
    this.terms = new Float64Array(firstProduct + (count <= MOST_INTERACTING ? (count * (count - 1)) / 2 : 0));

    const { gram, moments, squares } = this.normalEquations(samples, weights);
    const loose = new CholeskyDecomposition(
      Matrix.eye(gram.rows)
        .div(PRIOR_SIZE ** 2)
        .add(gram),
    );
    const rough = loose.solve(moments);
    const covariance = loose.solve(Matrix.eye(gram.rows));
    const groups = new Set(samples.map(({ group }) => group)).size;
    const freedom = (games / samples[0].games) * (1 - groups / samples.length) - gram.rows;
    this.unexplained =
      freedom < 30 ? 1 : Math.max(0.05, Math.min(1, (squares - rough.dot(moments)) / freedom / aim.scales.length));
    this.noise = Math.sqrt(this.unexplained / games);

    const sizeBeyondNoise = (from: number, to: number): number => {
      const excess = [...this.terms.keys()]
        .slice(from, to)
        .flatMap((t) => rough.getRow(t).map((value) => value ** 2 - this.unexplained * covariance.get(t, t)));
      return Math.sqrt(Math.max(1e-8, sum(excess) / Math.max(1, excess.length)));
    };
    const cubeSize = sizeBeyondNoise(firstCube, firstProduct);
    const productSize = sizeBeyondNoise(firstProduct, gram.rows);
    const priors = Array.from(
      this.terms,
      (_, t) => this.unexplained / (t < firstCube ? PRIOR_SIZE : t < firstProduct ? cubeSize : productSize) ** 2,
    );
    this.precision = new CholeskyDecomposition(Matrix.diag(priors).add(gram));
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
    return Math.sqrt(this.unexplained * gap.dot(this.precision.solve(gap)));
  }

  /** Valid until the next call. */
  private termsOf(point: Point): Float64Array {
    const { terms, numeric, centre, spread } = this;
    const standard = numeric.map((d) => (point[d] - centre[d]) / spread[d]);
    let t = 0;
    for (let d = 0; d < point.length; d++) {
      for (let choice = 0; choice < (this.dimensions[d].choices ?? 0); choice++)
        terms[t++] = Number(point[d] === choice);
    }
    for (const z of standard) {
      terms[t++] = z;
      terms[t++] = z * z;
    }
    // Growing no faster than a square, so that it can't promise a second summit far from the samples.
    for (const z of standard) terms[t++] = z * z * Math.tanh(z / 2);
    for (let a = 0; t < terms.length; a++)
      for (let b = a + 1; b < standard.length; b++) terms[t++] = standard[a] * standard[b];
    return terms;
  }

  /** Each group is measured from its own mean, which takes out the luck that its samples share. */
  private normalEquations(
    samples: readonly Sample[],
    weights: readonly number[],
  ): { gram: Matrix; moments: Matrix; squares: number } {
    const size = this.terms.length;
    const width = size + this.aim.scales.length;
    const sums = Array.from({ length: width }, () => new Float64Array(width));
    const addOuter = (row: Float64Array, weight: number): void => {
      for (let a = 0; a < width; a++)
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
    const lines = sums.slice(0, size);
    return {
      gram: new Matrix(lines.map((_, a) => lines.map((_, b) => sums[Math.min(a, b)][Math.max(a, b)]))),
      moments: new Matrix(lines.map((line) => Array.from(line.subarray(size)))),
      squares: sum(sums.slice(size).map((line, j) => line[size + j])),
    };
  }
}
