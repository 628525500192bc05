// Two checks of the dealt method that share none of its arithmetic.
import { Matrix, solve } from "ml-matrix";
import { Stream } from "../../src/contract/rng.js";
import { mean } from "./dealt-games.js";

export const rootMeanSquare = (values) => Math.sqrt(mean(values.map((value) => value * value)));

/** The exact fit of seat 1's score on the sides' difference in each of the first `count` types. The rest count as 0. */
function leastSquares(games, count) {
  const leadIn = ([own, other], type) =>
    own.filter((each) => each === type).length - other.filter((each) => each === type).length;
  const rows = games.map(({ hands }) => [1, ...Array.from({ length: count }, (_, i) => leadIn(hands, i + 1))]);
  const scores = Matrix.columnVector(games.map(({ score }) => score));
  return solve(new Matrix(rows), scores).to1DArray().slice(1);
}

/** The strengths and worths of an appraisal of Lanes, by plain least squares on the same games. */
export function exactFigures({ types, played }) {
  const inDecks = [...leastSquares(played.decks, types.length - 1), 0];
  return {
    strength: leastSquares(played.armies, types.length),
    worth: inDecks.map((effect) => effect - mean(inDecks)),
  };
}

/** Types whose costs rise with their stats. */
export function pricedUnits(count, seed) {
  const rng = new Stream(seed);
  const unitOf = (cost) => {
    const attack = Math.round(cost * (0.7 + 0.6 * rng.next()));
    return { hp: Math.round((5 * cost * cost) / attack), attack, cost };
  };
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`t${i}`, unitOf(3 + (i % 6))]));
}

const withCosts = (units, costOf) =>
  Object.fromEntries(Object.entries(units).map(([name, unit], i) => [name, { ...unit, cost: costOf(unit, i) }]));

/** Random halves of the table against each other. The same seed makes the same halves. */
function splitsOf(units, { seed, splits, games }) {
  const rng = new Stream(seed);
  const matchups = Array.from({ length: splits }, (_, i) => [`a${i}`, `b${i}`]);
  const agents = matchups.flatMap((sides) => {
    const rest = Object.keys(units);
    const half = Array.from({ length: rest.length >> 1 }, () => rest.splice(rng.int(rest.length), 1)[0]);
    return [half, rest].map((own, side) => [sides[side], { type: "greedy", loadout: { units: own } }]);
  });
  return { game: "lanes", rules: { units }, agents: Object.fromEntries(agents), matchups, games, seed };
}

/**
 * Among `every` types it halves one cost and doubles another, and lets `balance` price that table anew. It gives
 * how far from even the splits end at each set of costs. `tablesOf(command, config, flags)` runs a command.
 */
export async function splitCheck(tablesOf, { types, every, budget, ...sizes }) {
  const factors = { 2: 0.5, 3: 2 };
  const planted = withCosts(pricedUnits(types, sizes.seed), ({ cost }, i) =>
    Math.round(cost * (factors[i % every] ?? 1)),
  );
  const config = { game: "lanes", rules: { units: planted }, agents: { greedy: { type: "greedy" } }, seed: sizes.seed };
  const { worth } = await tablesOf("balance", config, ["--budget", String(budget)]);
  const fair = withCosts(planted, (_, i) => Math.round(worth[i].fair_cost));
  const offAt = async (units) => {
    const { summary } = await tablesOf("run", splitsOf(units, sizes), ["--no-games-csv"]);
    return {
      score: mean(summary.map(({ score }) => Math.abs(score - 0.5))),
      margin: mean(summary.map((row) => Math.abs(row.margin_mean))),
    };
  };
  return { planted: await offAt(planted), fair: await offAt(fair) };
}
