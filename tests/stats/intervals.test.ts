import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { estimate, rateOf } from "../../src/runner/tally/figures.js";
import { countDistinct, mergeSketches, sketchOf } from "../../src/stats/distinct.js";
import { ratings } from "../../src/stats/ratings.js";
import { describe as describeSeries, meanOf, mergeSeries, SeriesBuilder } from "../../src/stats/series.js";
import { twoSidedP } from "../../src/stats/significance.js";
import { drawPairs, pairSource } from "../support/simulated.js";
import { checkStatistics } from "../support/statistics-cases.js";

test("values computed with fishtest, statsmodels and SciPy", () => {
  const reference = {
    sprt: {
      cases: [
        { pairs: [210, 1480, 3100, 1530, 240], elo0: -10, elo1: 0, llr: 23.3909391 },
        { pairs: [0, 0, 0, 0, 12], elo0: 0, elo1: 5, llr: 0.17147965 },
      ],
    },
    elo: { cases: [{ pairs: [900, 160, 2900, 170, 870], elo: -1.7371924, halfWidth: 5.86231179 }] },
    wilson: { cases: [{ successes: 1, trials: 10, low: 0.0178762131, high: 0.404150027 }] },
    holm: { cases: [{ p: [0.01, 0.04, 0.03, 0.005], adjusted: [0.03, 0.06, 0.06, 0.02] }] },
    bradleyTerry: {
      cases: [
        {
          points: [
            [0, 700, 350],
            [300, 0, 800],
            [650, 200, 0],
          ],
          elo: [11.673, 23.345, -35.018],
        },
      ],
    },
    nash: {
      cases: [
        {
          scores: [
            [0.5, 0.7, 0.35],
            [0.3, 0.5, 0.8],
            [0.65, 0.2, 0.5],
          ],
          mix: [0.461538, 0.230769, 0.307692],
        },
      ],
    },
  };
  expect(checkStatistics(reference)).toBe(7);
  expect(twoSidedP(1.959963984540054)).toEqual(expect.closeTo(0.05, 12));
  expect(twoSidedP(5) * 1e7).toEqual(expect.closeTo(5.733031437584, 9));
});

const share = (trials, holds) => Array.from({ length: trials }, holds).filter(Boolean).length / trials;
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

describe("intervals cover about 95%", () => {
  test.each([
    [0.5, 0.05, 0, 500],
    [0.55, 0.4, 0.8, 500],
    [0.55, 0.05, -0.8, 500],
    [0.6, 0.05, 0.5, 30],
    [0.99, 0.004, 0.5, 2000],
    [0.01, 0, 0, 2000],
    [0.999, 0, 1, 300],
  ])("a score of %f with %f draws and correlation %f, over %i pairs", (score, draws, correlation, pairs) => {
    const source = pairSource(score, draws, correlation, new Stream(1));
    const coverage = share(2000, () => covers(rateOf(drawPairs(source, pairs), "score"), score));
    expect(coverage).toBeGreaterThan(0.935);
    expect(coverage).toBeLessThan(0.975);
  });

  test("a mean, where the games of a pair are correlated", () => {
    const rng = new Stream(2);
    const coverage = share(1000, () => {
      const builder = new SeriesBuilder();
      for (let pair = 0; pair < 300; pair++) {
        const shared = rng.int(21);
        builder.addPair(shared + rng.int(3), shared + rng.int(3));
      }
      return covers(meanOf(builder.build(), 600), 11);
    });
    expect(Math.abs(coverage - 0.955)).toBeLessThan(0.02);
  });
});

test("no sample, however small or lopsided, gives NaN or looks certain", () => {
  const counts = fc
    .array(fc.oneof(fc.constant(0), fc.nat(3), fc.nat(1e6)), { minLength: 9, maxLength: 9 })
    .filter((pairs) => pairs.some(Boolean));
  fc.assert(
    fc.property(counts, (pairs) => {
      for (const column of ["score", "win_rate", "draw_rate", "first_seat_score"]) {
        const { value, low, high } = rateOf({ pairs, swapSeats: true }, column);
        expect([0, low, value, high, 1].toSorted((a, b) => a - b)).toEqual([0, low, value, high, 1]);
        expect(low).toBeLessThan(high);
      }
      expect(Object.values(estimate({ pairs, swapSeats: true }, "elo")).every(Number.isFinite)).toBe(true);
    }),
  );
  expect(rateOf({ pairs: [0, 0, 0, 0, 0, 0, 0, 0, 3], swapSeats: true }, "score").low).toBeLessThan(0.5);
});

test("perfect scores get finite ratings, and agents that never met are rated apart", () => {
  const rated = ratings(5, [
    { first: 0, second: 1, games: 6, points: 6, variance: 1 },
    { first: 2, second: 3, games: 100, points: 75, variance: 19 },
  ]);
  expect(rated.map(({ group }) => group)).toEqual([1, 1, 2, 2, 3]);
  expect(rated[0].value).toBeCloseTo(200 * Math.log10(13), 6);
  expect(rated[2].value).toBeCloseTo(200 * Math.log10(3), 6);
});

const seriesOf = (pairs) => {
  const builder = new SeriesBuilder();
  for (const pair of pairs) builder.addPair(...pair);
  return builder.build();
};

test("a series is the same however its games are split, and describes them exactly", () => {
  const value = fc.oneof(
    fc.integer({ min: -1030, max: 1030 }),
    fc.integer().map((n) => n / 1000),
    fc.constant(4e12),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(value, value), { minLength: 2 }), fc.nat(), (pairs, cut) => {
      const at = 1 + (cut % (pairs.length - 1));
      expect(mergeSeries(seriesOf(pairs.slice(at)), seriesOf(pairs.slice(0, at)))).toEqual(seriesOf(pairs));
      const sorted = pairs.flat().sort((a, b) => a - b);
      const { min, median, max } = describeSeries(seriesOf(pairs), sorted.length);
      expect(min).toEqual(sorted[0]);
      expect(max).toEqual(sorted.at(-1));
      expect(median).toBeCloseTo((sorted[pairs.length - 1] + sorted[pairs.length]) / 2, 2);
    }),
  );
});

test("beyond 4,096 values, bins widen in the same way whatever the order", () => {
  const pairs = Array.from({ length: 6000 }, (_, i) => [(i - 3000) / 100, i / 1000]);
  const whole = seriesOf(pairs);
  expect(mergeSeries(seriesOf(pairs.slice(5900)), seriesOf(pairs.slice(0, 5900)))).toEqual(whole);
  expect(whole.histogram.width).toBe(16);
});

test.each([
  [10, 0],
  [4000, 0],
  [50_000, 0.05],
])("%i distinct games are counted to within %f", (distinct, error) => {
  const rng = new Stream(4);
  const hashes = Array.from({ length: distinct }, () => Math.floor(rng.next() * 2 ** 20) * 2 ** 32 + rng.int(2 ** 32));
  const sketch = mergeSketches(
    sketchOf(Float64Array.from(hashes)),
    sketchOf(Float64Array.from(hashes.slice(0, distinct / 2))),
  );
  expect(Math.abs(countDistinct(sketch, 2 * distinct) / distinct - 1)).toBeLessThanOrEqual(error);
});
