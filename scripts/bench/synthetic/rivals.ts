// Other ways to spend the same games, played out on simulated coin flips.
import type { Stream } from "../../../src/contract/rng.js";
import { optimise } from "../../../src/stats/optimiser/optimise.js";
import { winChance } from "./landscapes.mjs";

export interface Landscape {
  size: number;
  elo(x: readonly number[]): number;
}

export type Method = (landscape: Landscape, budget: number, rng: Stream) => Promise<readonly number[]>;

function score({ elo }: Landscape, x: readonly number[], games: number, rng: Stream): number {
  const chance = winChance(elo(x));
  let wins = 0;
  for (let i = 0; i < games; i++) wins += Number(rng.next() < chance);
  return wins / games;
}

/** The best of 100 random points. */
export const randomSearch: Method = async (landscape, budget, rng) => {
  const tried = Array.from({ length: 100 }, () => {
    const x = Array.from({ length: landscape.size }, () => rng.next());
    return { x, score: score(landscape, x, budget / 100, rng) };
  });
  return tried.reduce((a, b) => (b.score > a.score ? b : a)).x;
};

export const regression: Method = async (landscape, budget, rng) => {
  const dimensions = Array.from({ length: landscape.size }, () => ({ snap: (x: number) => x }));
  const measure = async (groups: readonly (readonly (readonly number[])[])[], pairs: number) =>
    groups.flat().map((x) => ({ values: [score(landscape, x, 2 * pairs, rng)], variances: [0.125 / pairs] }));
  const fallback = dimensions.map(() => 0.5);
  return (await optimise({ dimensions, fallback, gamesPerPair: 2, isValid: async () => true, measure }, budget, rng))
    .best;
};

/** Regression for 30% of the games; then SPSA by 10% of each range, returning the mean of its later half. */
export const regressionThenSpsa: Method = async (landscape, budget, rng) => {
  let x = await regression(landscape, 0.3 * budget, rng);
  const inside = (value: number): number => Math.max(0, Math.min(1, value));
  const steps = (0.7 * budget) / 4;
  const sum = x.map(() => 0);
  for (let step = 0; step < steps; step++) {
    const push = x.map(() => (rng.next() < 0.5 ? 0.1 : -0.1));
    const [up, down] = [1, -1].map((sign) =>
      score(
        landscape,
        x.map((value, i) => inside(value + sign * push[i])),
        2,
        rng,
      ),
    );
    x = x.map((value, i) => inside(value + 0.002 * 2 * (up - down) * push[i]));
    if (step >= steps / 2) x.forEach((value, i) => (sum[i] += value / (steps / 2)));
  }
  return sum;
};
