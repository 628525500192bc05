import assert from "node:assert/strict";
import { eloInterval } from "../../src/stats/elo.js";
import { equilibrium } from "../../src/stats/equilibrium.js";
import { rateOfPairs, wilson } from "../../src/stats/intervals.js";
import { ratings } from "../../src/stats/ratings.js";
import { holm } from "../../src/stats/significance.js";
import { logLikelihoodRatio } from "../../src/stats/sprt.js";

function near(found, expected, tolerance) {
  assert(Math.abs(found - expected) <= tolerance, `expected ${expected}, found ${found}`);
}

const CHECKS = {
  sprt: ({ pairs, elo0, elo1, llr }) => near(logLikelihoodRatio(pairs, elo0, elo1), llr, 1e-6 * Math.abs(llr)),
  elo({ pairs, elo, halfWidth }) {
    const { value, low, high } = eloInterval(rateOfPairs([0, 0.25, 0.5, 0.75, 1], pairs));
    near(value, elo, 1e-6);
    near((high - low) / 2, halfWidth, 0.02 * halfWidth);
  },
  wilson({ successes, trials, low, high }) {
    for (const interval of [wilson(successes / trials, trials), rateOfPairs([0, 1], [trials - successes, successes])]) {
      near(interval.low, low, 1e-9);
      near(interval.high, high, 1e-9);
    }
  },
  holm: ({ p, adjusted }) => holm(p).forEach((value, i) => near(value, adjusted[i], 1e-12)),
  bradleyTerry({ points, elo }) {
    const encounters = points.flatMap((row, first) =>
      row.map((won, second) => ({ first, second, points: won, games: won + points[second][first], variance: 1 })),
    );
    const played = encounters.filter(({ first, second, games }) => first < second && games > 0);
    ratings(points.length, played).forEach(({ value }, i) => near(value, elo[i], 1e-3));
  },
  nash: ({ scores, mix }) => equilibrium(scores).forEach((share, i) => near(share, mix[i], 1e-6)),
};

/** Throws at the first case that disagrees; else returns how many there were. */
export function checkStatistics(reference) {
  return Object.entries(reference).flatMap(([method, { cases }]) => cases.map(CHECKS[method])).length;
}
