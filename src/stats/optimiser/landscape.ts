import { type Aim, type Dimension, gridOf, type Luck, type Point, type Sample } from "./space.js";
import { Surface } from "./surface.js";

/**
 * A point must lie this many standard errors below the mean to lose a share 1 − 1/e of its weight. The more
 * coefficients there are, the more their noise adds up to.
 */
const patienceFor = (dimensions: number): number => 6 + 0.75 * dimensions;
const MOST_LAYERS = 14;

/** How strongly the summit is held near the samples, in standard errors for each squared spread. */
const TETHER = 0.4;

/** A loss of this much of one game's spread is too small to care about. In score it is about 0.01. */
export const EQUALLY_GOOD = 0.02;

/** A change of the utility, with its standard error, and of each figure. */
export interface Shift {
  readonly value: number;
  readonly error: number;
  readonly figures: readonly number[];
}

interface Layer {
  readonly surface: Surface;
  readonly mean: number;
  readonly temperature: number;
}

/**
 * What the samples say about where the best point lies, after Rémi Coulom's CLOP: fit a quadratic, take weight from
 * the samples that it is sure are below average, and fit again, until nothing more can be ruled out.
 */
export class Landscape {
  private readonly layers: Layer[] = [];
  private weights: number[];

  constructor(
    private readonly dimensions: readonly Dimension[],
    readonly aim: Aim,
    private readonly samples: readonly Sample[],
  ) {
    this.weights = samples.map(({ games }) => games);
    for (let shrinking = true; shrinking && this.layers.length < MOST_LAYERS;) {
      const { weights } = this;
      const surface = new Surface(dimensions, aim, samples, weights);
      const utilities = samples.map(({ point }) => surface.utility(point));
      const games = weights.reduce((sum, weight) => sum + weight, 0);
      const mean = utilities.reduce((sum, utility, i) => sum + utility * weights[i], 0) / games;
      const temperature = patienceFor(dimensions.length) * surface.noise;
      this.layers.push({ surface, mean, temperature });
      this.weights = weights.map((weight, i) =>
        Math.min(weight, samples[i].games * Math.exp((utilities[i] - mean) / temperature)),
      );
      const left = this.weights.reduce((sum, weight) => sum + weight, 0);
      // A fit to a handful of points would see shapes that aren't there.
      shrinking = left < 0.97 * games && left > 12 * dimensions.length * samples[0].games;
    }
  }

  /** The most local fit. */
  get surface(): Surface {
    return this.layers[this.layers.length - 1].surface;
  }

  /** How plausible it is that the best point is here: 0 where nothing speaks against it. */
  private logWeight(point: Point, layers = this.layers): number {
    return layers.reduce(
      (least, { surface, mean, temperature }) => Math.min(least, (surface.utility(point) - mean) / temperature),
      0,
    );
  }

  /** A point worth trying next, by a short Metropolis walk from one of the samples that still count. */
  draw(rng: Luck): Point {
    const { dimensions, weights, surface } = this;
    let rest = rng.next() * weights.reduce((sum, weight) => sum + weight, 0);
    const drawn = weights.findIndex((weight) => (rest -= weight) < 0);
    let { point } = this.samples[Math.max(0, drawn)];
    let weight = this.logWeight(point);
    for (let step = 0; step < 4 * dimensions.length; step++) {
      const d = step % dimensions.length;
      const { choices, snap } = dimensions[d];
      const isLeap = Math.floor(step / dimensions.length) % 2 === 0;
      const coordinate = isLeap ? rng.next() : point[d] + 6 * surface.spread[d] * (rng.next() - 0.5);
      if (!choices && (coordinate < 0 || coordinate > 1)) continue;
      const next = point.with(d, choices ? rng.int(choices) : snap(coordinate));
      const nextWeight = this.logWeight(next);
      if (rng.next() >= Math.exp(nextWeight - weight)) continue;
      point = next;
      weight = nextWeight;
    }
    return point;
  }

  /** The top of the most local fit, by going round the dimensions. */
  summit(): Point {
    const { dimensions, surface } = this;
    const { centre, spread } = surface;
    const tether = TETHER * surface.noise;
    const merit = (point: Point): number =>
      point.reduce(
        (sum, x, d) => sum - (dimensions[d].choices ? 0 : tether * ((x - centre[d]) / spread[d]) ** 2),
        surface.utility(point),
      );
    let best: Point = dimensions.map(({ choices, snap }, d) => (choices ? 0 : snap(centre[d])));
    const grids = dimensions.map((dimension) => gridOf(dimension, 400));
    let highest = merit(best);
    let improved = true;
    for (let round = 0; improved && round < 20; round++) {
      improved = false;
      for (const [d, grid] of grids.entries()) {
        for (const coordinate of grid) {
          if (!dimensions[d].choices && Math.abs(coordinate - centre[d]) > 3 * spread[d]) continue;
          const point = best.with(d, coordinate);
          const value = merit(point);
          if (value > highest) {
            best = point;
            highest = value;
            improved = true;
          }
        }
      }
    }
    return best;
  }

  /** Points a little way from this one, in one dimension each. First come those that step back from an edge. */
  neighbours(point: Point): Point[] {
    const steps = this.dimensions.flatMap(({ choices, snap }, d) => {
      if (choices) return [];
      const isAtEdge = point[d] === snap(0) || point[d] === snap(1);
      const grid = gridOf(this.dimensions[d], 400);
      const reach = (isAtEdge ? 0.3 : 0.7) * this.surface.spread[d];
      const beside = [
        grid.findLast((x) => x <= point[d] - reach) ?? grid[0],
        grid.find((x) => x >= point[d] + reach) ?? grid[grid.length - 1],
      ];
      return beside.filter((x) => x !== point[d]).map((x) => ({ point: point.with(d, x), isAtEdge }));
    });
    return steps.sort((a, b) => Number(b.isAtEdge) - Number(a.isAtEdge)).map((step) => step.point);
  }

  /** The samples' points that did best, by their own games and by the fit together. */
  promising(count: number): Point[] {
    const merits = this.samples.map(
      ({ point, values, games }) => Math.max(this.logWeight(point), -6) / Math.sqrt(games) + this.aim.utility(values),
    );
    return [...merits.keys()]
      .sort((a, b) => merits[b] - merits[a])
      .slice(0, count)
      .map((i) => this.samples[i].point);
  }

  /** Whether every value of dimension `d` is surely about as good as the point's own. */
  isFlat(point: Point, d: number): boolean {
    return gridOf(this.dimensions[d], 20)
      .map((coordinate) => this.change(point, point.with(d, coordinate)))
      .every(({ value, error }) => value >= -EQUALLY_GOOD && value - 2 * error >= -2 * EQUALLY_GOOD);
  }

  /** What moving from one point to another does, by the most local fit that covers the second. */
  change(from: Point, to: Point): Shift {
    const covering =
      this.layers.findLast((_, k) => this.logWeight(to, this.layers.slice(0, k)) > -1.5) ?? this.layers[0];
    const { surface } = covering;
    const before = surface.predict(from);
    const figures = surface.predict(to).map((figure, j) => figure - before[j]);
    return { value: surface.utility(to) - surface.utility(from), error: surface.error(from, to), figures };
  }
}
