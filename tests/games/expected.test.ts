import { expect, test } from "vitest";
import { estimate } from "../../src/runner/tally/figures.js";
import { tallyOf } from "../support/inline.js";
import { THOROUGH } from "../support/tags.js";

// Figures of 1,000,000 games a row, from an independent implementation of the rules in C++.
const RULES = {
  default: {},
  alternating: { turnOrder: "alternating" },
  fixed: { turnOrder: "fixed" },
  survivor: { bonusPer: "survivor" },
};
const COLUMNS = [
  "score",
  "draw_rate",
  "first_seat_score",
  "breakthroughs_mean",
  "opponent_breakthroughs_mean",
  "bonus_points_mean",
  "opponent_bonus_points_mean",
];
const GAMES = Number(process.env.SPARRING_TEST_GAMES ?? 8000);

/** Within sampling error, and the rounding of the figure. */
function expectNear(tally, column, expected) {
  const { value, variance } = estimate(tally, column);
  const slack = column.endsWith("_mean") ? 0.02 : 0.002;
  expect(Math.abs(value - expected), `${column} is ${value}`).toBeLessThan(3.5 * Math.sqrt(variance) + slack);
}

test.each([
  ["default", "documented", "documented", 0.5, 0.048, 0.5, 9.88, 9.88, 22.65, 22.65],
  ["default", "documented", "random", 0.963, 0.009, 0.5, 11.46, 8.61, 24.57, 12.06],
  ["default", "documented", "greedy", 0.548, 0.049, 0.5, 9.41, 10.05, 16.6, 14.99],
  ["default", "greedy", "random", 0.995, 0.002, 0.5, 14.44, 5.69, 21.05, 4.77],
  ["default", "greedy", "greedy", 0.5, 0.054, 0.5, 9.23, 9.23, 8.58, 8.58],
  ["default", "random", "random", 0.5, 0.03, 0.5, 9.73, 9.73, 13.5, 13.5],
  ["alternating", "documented", "documented", 0.5, 0.057, 0.547, 9.96, 9.96, 21.26, 21.26],
  ["alternating", "documented", "random", 0.991, 0.003, 0.501, 12.03, 8.22, 26.33, 11.37],
  ["alternating", "documented", "greedy", 0.183, 0.036, 0.6, 8.21, 11.46, 14.25, 17.15],
  ["alternating", "greedy", "greedy", 0.5, 0.059, 0.499, 9.77, 9.77, 8.36, 8.36],
  [
    "alternating",
    { type: "documented", opening: "greedy" },
    "documented",
    0.685,
    0.049,
    0.593,
    10.53,
    8.93,
    20.35,
    18.65,
  ],
  ["fixed", "documented", "documented", 0.5, 0.011, 0.043, 10.14, 10.14, 23.76, 23.76],
  ["fixed", "documented", "random", 0.981, 0.005, 0.482, 12, 8.26, 26.47, 11.55],
  ["fixed", "documented", "greedy", 0.488, 0.003, 0.013, 8.41, 11.75, 20.31, 23.47],
  ["survivor", "documented", "documented", 0.5, 0.08, 0.499, 9.65, 9.65, 16.3, 16.3],
  ["survivor", "documented", "random", 0.967, 0.011, 0.5, 11.48, 8.53, 19.04, 9.93],
  ["survivor", "documented", "greedy", 0.434, 0.069, 0.5, 9.23, 9.93, 7.4, 7.74],
])("%s: %j against %s", THOROUGH, async (rules, agent, opponent, ...figures) => {
  const tally = await tallyOf("lanes", agent, opponent, GAMES, { rules: RULES[rules], selfPlay: agent === opponent });
  figures.forEach((figure, i) => expectNear(tally, COLUMNS[i], figure));
});

const weighted = (bonus, block, counter) => ({ weights: { bonus, block, counter } });

test.each([
  [weighted(3, 1, 2), 0.51, 0.55],
  [weighted(2, 3, 1), 0.511, 0.533],
  [weighted(2, 1, 3), 0.561, 0.578],
  [weighted(1, 3, 2), 0.552, 0.559],
  [weighted(1, 2, 3), 0.558, 0.555],
  [weighted(100, 10, 1), 0.436, 0.452],
  [weighted(0, 0, 1), 0.578, 0.543],
  [{ opening: "fixed" }, 0.498, 0.396],
  [{ opening: "greedy" }, 0.499, 0.484],
  [{ opening: "random" }, 0.474, 0.349],
  [{ skipBadSteps: true }, 0.457, 0.514],
  [{ dispatch: { "1-1": "defend-one", "2-1": "defend-one" } }, 0.292, 0.443],
])("the documented AI with %j", THOROUGH, async (options, ...scores) => {
  for (const [i, opponent] of ["documented", "greedy"].entries()) {
    expectNear(await tallyOf("lanes", { type: "documented", ...options }, opponent, GAMES), "score", scores[i]);
  }
});

test("Mill, random against random", THOROUGH, async () => {
  const tally = await tallyOf("mill", "random", "random", GAMES, { rules: { repetitions: 0 }, selfPlay: true });
  expectNear(tally, "first_seat_score", 0.515);
  expectNear(tally, "draw_rate", 0.164);
  expectNear(tally, "moves_mean", 166.8);
});
