// The simplest formula of a type's stats that gives its fair cost.
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import type { Interval } from "../../stats/intervals.js";
import { groupsOf, median } from "../../util/lists.js";

export interface PricedType {
  readonly name: string;
  readonly stats: Readonly<Record<string, number>>;
  readonly fairCost: Interval;
}

/** A root of a product of stats. A lone stat has the root 1. */
export interface Term {
  readonly stats: readonly string[];
  readonly root: number;
}

/** Each term by its weight, and a constant. */
export interface PriceFormula {
  readonly terms: readonly (Term & { readonly weight: number })[];
  readonly constant: number;
}

/** Types with the same stats count as one. */
const FEWEST_TYPES = 8;
const TYPES_FOR_A_NUMBER = 3;
const MOST_STATS = 5;
const ROOTS = [1, 2, 3];
/** Misses are shares of the fair cost. Nearly all must be within the first, and all within the second. */
const NEAR = 0.1;
const FURTHEST = 0.25;
const NEARLY_ALL = 0.9;
/** The root mean square of the misses, where each type is priced by a fit to the others. */
const USUAL_MISS = 0.08;
/** A fair cost near 0 can't be hit to a share of itself. It is held to this share of the median one. */
const LEAST_SCALE = 0.25;

interface Point {
  readonly stats: PricedType["stats"];
  readonly price: number;
  /** What a miss is a share of. */
  readonly scale: number;
}

interface Fit {
  readonly terms: readonly Term[];
  readonly weights: readonly number[];
  /** On types that it wasn't fitted to. */
  readonly miss: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

const valueOf = ({ stats, root }: Term, own: PricedType["stats"]): number =>
  stats.reduce((product, stat) => product * own[stat], 1) ** (1 / root);

export const priceBy = ({ terms, constant }: PriceFormula, stats: PricedType["stats"]): number =>
  constant + sum(terms.map((term) => term.weight * valueOf(term, stats)));

export const statsIn = (terms: readonly Term[]): string[] => terms.flatMap(({ stats }) => stats);

/** By least squares. Nothing where the types are too few for it, or more of a stat would make a unit cheaper. */
function fitOf(terms: readonly Term[], points: readonly Point[]): Fit | undefined {
  if (points.length < TYPES_FOR_A_NUMBER * (terms.length + 1)) return undefined;
  const rows = points.map(({ stats, scale }) => [...terms.map((term) => valueOf(term, stats) / scale), 1 / scale]);
  const sizes = rows[0].map((_, at) => Math.sqrt(sum(rows.map((row) => row[at] ** 2))));
  if (!sizes.every((size) => size > 0 && size < Infinity)) return undefined;
  const design = new Matrix(rows).divRowVector(sizes);
  const parts = new SingularValueDecomposition(design);
  if (parts.condition > 1e6) return undefined;
  const prices = points.map(({ price, scale }) => price / scale);
  const solution = parts.solve(Matrix.columnVector(prices));
  const weights = terms.map((_, at) => solution.get(at, 0) / sizes[at]);
  if (weights.some((weight) => weight <= 0)) return undefined;
  // A type's miss in a fit without it is its miss in this one, by how much it pulled this one towards itself.
  const fitted = design.mmul(solution);
  const pulls = parts.leftSingularVectors.to2DArray().map((row) => sum(row.map((value) => value ** 2)));
  if (pulls.some((pull) => pull > 0.999)) return undefined;
  const squares = prices.map((price, i) => ((price - fitted.get(i, 0)) / (1 - pulls[i])) ** 2);
  return { terms, weights, miss: Math.sqrt(sum(squares) / points.length) };
}

/** A shape, and what it grows into by taking the most helpful stat each time, as a term or as a factor. */
function grownFrom(terms: readonly Term[], stats: readonly string[], points: readonly Point[]): Fit[] {
  const used = statsIn(terms);
  if (used.length >= MOST_STATS) return [];
  const [first, ...others] = terms;
  const isFactor = (stat: string): boolean => points.every((point) => point.stats[stat] > 0);
  const shapes = stats
    .filter((stat) => !used.includes(stat))
    .flatMap((stat) => [
      [...terms, { stats: [stat], root: 1 }],
      ...(first && isFactor(stat) ? [[{ ...first, stats: [...first.stats, stat] }, ...others]] : []),
    ]);
  const [best] = shapes.flatMap((shape) => fitOf(shape, points) ?? []).sort((a, b) => a.miss - b.miss);
  return best ? [best, ...grownFrom(best.terms, stats, points)] : [];
}

/** The constant makes up for the rounding of the weights, and is itself good to a twentieth of the least scale. */
function rounded({ terms, weights }: Fit, digits: number, points: readonly Point[]): PriceFormula {
  const own = terms.map((term, at) => ({ ...term, weight: Number(weights[at].toPrecision(digits)) }));
  const lacks = points.map(
    ({ stats, price, scale }) => (price - priceBy({ terms: own, constant: 0 }, stats)) / scale ** 2,
  );
  const constant = sum(lacks) / sum(points.map(({ scale }) => scale ** -2));
  const step = 10 ** (Math.floor(Math.log10(Math.min(...points.map(({ scale }) => scale)))) - 1);
  return { terms: own, constant: Number((Math.round(constant / step) * step).toPrecision(12)) + 0 };
}

/** Nothing where the types are too few, their fair costs too vague, or more than their stats decides those. */
export function priceFormulaOf(types: readonly PricedType[]): PriceFormula | undefined {
  const least = LEAST_SCALE * median(types.map(({ fairCost }) => fairCost.value));
  const scaleOf = (price: number): number => Math.max(price, least);
  const points = groupsOf(types, ({ stats }) => Object.values(stats)).map(([, same]): Point => {
    const price = sum(same.map(({ fairCost }) => fairCost.value)) / same.length;
    return { stats: same[0].stats, price, scale: scaleOf(price) };
  });
  const vagueness = median(types.map(({ fairCost: { value, high } }) => (high - value) / scaleOf(value)));
  if (points.length < FEWEST_TYPES || !(least > 0) || vagueness > NEAR) return undefined;

  const stats = Object.keys(points[0].stats).filter((stat) => new Set(points.map((each) => each.stats[stat])).size > 1);
  const core = stats.filter((stat) => stat === "hp" || stat === "attack");
  const products = core.length > 0 ? ROOTS.map((root) => [{ stats: core, root }]) : [];
  const fits = [
    ...products.flatMap((terms) => fitOf(terms, points) ?? []),
    ...[[], ...products].flatMap((terms) => grownFrom(terms, stats, points)),
  ];
  const isGood = (formula: PriceFormula): boolean => {
    // What the games leave open is no fault of the formula.
    const within = (share: number): PricedType[] =>
      types.filter(
        ({ stats: own, fairCost: { value, high } }) =>
          Math.abs(priceBy(formula, own) - value) <= Math.hypot(share * scaleOf(value), high - value),
      );
    return within(NEAR).length >= NEARLY_ALL * types.length && within(FURTHEST).length === types.length;
  };
  const sizeOf = ({ terms }: Fit): number => terms.length + statsIn(terms).length;
  return fits
    .filter(({ miss }) => miss <= USUAL_MISS)
    .sort((a, b) => sizeOf(a) - sizeOf(b) || a.miss - b.miss)
    .flatMap((fit) => [2, 3].map((digits) => rounded(fit, digits, points)))
    .find(isGood);
}
