import { expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { optimise } from "../../src/stats/optimiser/optimise.js";

const NUMBER = { snap: (x) => Math.round(100 * x) / 100 };

/** Tunes a chance of winning on simulated games, and counts them. */
async function tuned(dimensions, chance, extras = {}, budget = 60_000) {
  const rng = new Stream(1);
  let games = 0;
  const measure = async (groups, pairs) =>
    groups.flat().map((point) => {
      games += 2 * pairs;
      const wins = Array.from({ length: 2 * pairs }, () => rng.next() < chance(point)).filter(Boolean).length;
      return { values: [wins / 2 / pairs], variances: [0.125 / pairs] };
    });
  const { best } = await optimise(
    { dimensions, fallback: dimensions.map(() => 0), gamesPerPair: 2, isValid: async () => true, measure, ...extras },
    budget,
    rng,
  );
  expect(games).toBeLessThanOrEqual(budget);
  return best;
}

test("it finds a summit, an edge and the best choice at once", async () => {
  const chance = ([a, b, choice]) => 0.6 - (a - 0.3) ** 2 - 0.1 * b + (choice === 2 ? 0.05 : 0);
  expect(await tuned([NUMBER, NUMBER, { choices: 4, snap: (i) => i }], chance)).toEqual([
    expect.closeTo(0.3, 1),
    expect.closeTo(0, 1),
    2,
  ]);
});

test("it stays off a cliff at the very edge", async () => {
  const [x] = await tuned([NUMBER], ([a]) => (a === 0 ? 0.4 : 0.7 - 0.2 * a));
  expect(x > 0 && x < 0.15).toBe(true);
});

test("it meets a target", async () => {
  expect(await tuned([NUMBER], ([a]) => 0.9 * a * a, { targets: [[0.35]] })).toEqual([expect.closeTo(0.62, 1)]);
});

test("it plays no invalid point", async () => {
  const chance = ([a]) => (a > 0.7 ? expect.unreachable() : a);
  expect((await tuned([NUMBER], chance, { isValid: async ([a]) => a <= 0.7 }))[0]).toBeGreaterThan(0.64);
});

test.each([90, 333, 5001])("it keeps to a budget of %i", async (budget) => {
  expect((await tuned([NUMBER, NUMBER], () => 0.5, {}, budget)).every((x) => x >= 0 && x <= 1)).toBe(true);
});
