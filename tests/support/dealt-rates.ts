// Tables for the quick game, and how often the appraisal errs on them.
import { Stream } from "../../src/contract/rng.js";
import { priceAt, tariffOf } from "../../src/studies/worth/prices.js";
import { isOff, isTooStrong, isTooWeak, judgeType, USUAL_LIMITS } from "../../src/studies/worth/verdicts.js";
import { appraiseQuick, mean, trueFigures, trueStrengths } from "./dealt-games.js";

/** The mean power of a unit. With it, one adds about as much score as in Lanes. */
const POWER = 0.4;

const listOf = (count, entry) => Array.from({ length: count }, (_, i) => entry(i));
const within = (rng, reach) => 1 + reach * (2 * rng.next() - 1);

/** Each row has a `power`, and may have a `cost` or a `tier`. A `planted` one is a fault that must be found. */
export function gameOf(rows, rng = new Stream()) {
  const kind = rows[0].cost ? "priced" : rows[0].tier ? "tiered" : "equal";
  const usual = mean(rows.map(({ power }) => power));
  const types = rows.map((row, i) => ({ ...row, name: `t${i}`, isDoubted: false, hasAbility: false }));
  return {
    table: {
      kind,
      types,
      deck: Math.min(8, rows.length >> 1),
      step: kind === "priced" ? 0.01 : 0,
      hasArmies: true,
      seats: 2,
    },
    powers: rows.map(({ power }) => (POWER * power) / usual),
    values: rows.map(() => 0.2 * rng.next()),
  };
}

/** Moves the cost of each type that has a `ratio`, until its fair cost is that many times as much. */
function repriced(game) {
  const strengths = trueStrengths(game.powers);
  for (let round = 0; round < 30; round++) {
    const tariff = tariffOf(game.table)(strengths);
    game.table.types.forEach((type, i) => type.ratio && (type.cost = priceAt(tariff, strengths[i]) / type.ratio));
  }
  return game;
}

const PLANTED = { 3: { ratio: 2, planted: isTooStrong }, 4: { ratio: 0.5, planted: isTooWeak } };

function priced(count, rng, scatter, more = (i) => PLANTED[i]) {
  const row = (cost) => ({ cost, power: (1 + cost) * within(rng, scatter) });
  const rows = listOf(count, (i) => ({ ...row(2 + (i % 7)), ...more(i) }));
  return repriced(gameOf(rows, rng));
}

/** Lopsided on purpose, so that noise pulls at the line. */
const NEAR_LIMITS = [1.19, 1.19, 1.19, 0.84, 1.49];

const TWO_TIERS_OFF = { 1: { power: 5, planted: isTooStrong }, 3: { power: 3, planted: isTooWeak } };

const tiered =
  (count, power, tier, scatter, planted = {}) =>
  (rng) =>
    gameOf(
      listOf(count, (i) => ({ tier: tier(i), power: power(tier(i)) * within(rng, scatter), ...planted[i] })),
      rng,
    );

const plain = (count, row) => (rng) =>
  gameOf(
    listOf(count, (i) => row(i, rng)),
    rng,
  );

/** Each makes a new table of its kind from the luck that it is given. */
export const TABLES = {
  "12 types on a line": (rng) => priced(12, rng, 0.15),
  "40 types on a line": (rng) => priced(40, rng, 0.15),
  "200 types, half just inside a limit": (rng) =>
    priced(200, rng, 0.05, (i) => PLANTED[i] ?? { ratio: NEAR_LIMITS[i % 10] }),
  "5 types, scaled": (rng) => priced(5, rng, 0.15),
  "12 types of one cost": plain(12, (_, rng) => ({ cost: 5, power: within(rng, 0.4) })),
  "20 types without costs": plain(20, (_, rng) => ({ power: within(rng, 0.4) })),
  "10 types whose slope is barely clear": plain(10, (i, rng) => ({
    cost: 3 + (i % 5),
    power: 3 + (i % 5) + 7 * rng.next(),
  })),
  "20 types whose costs buy little": plain(20, (i, rng) => ({
    cost: 2 + (i % 7),
    power: (17 + (i % 7)) * within(rng, 0.05),
  })),
  "14 types of two costs, near the switch": plain(14, (i, rng) => ({
    cost: 4 + (i % 2),
    power: (15 + (i % 2)) * within(rng, 0.06),
  })),
  "20 types in 5 tiers": tiered(
    20,
    (tier) => 1 + tier,
    (i) => 1 + (i % 5),
    0.12,
    TWO_TIERS_OFF,
  ),
  "12 types in 2 tiers": tiered(
    12,
    (tier) => tier,
    (i) => 1 + (i % 2),
    0.2,
  ),
};

/** No type of these is off its tier. */
export const SMOOTH_TABLES = {
  "8 tiers of one type each": tiered(
    8,
    (tier) => tier,
    (i) => 1 + i,
    0.03,
  ),
  "4 tiers of one type each, doubling": tiered(
    4,
    (tier) => 2 ** tier,
    (i) => 1 + i,
    0.03,
  ),
  "5 tiers of one type each, doubling": tiered(
    5,
    (tier) => 2 ** tier,
    (i) => 1 + i,
    0.03,
  ),
  "falling tiers": tiered(
    15,
    (tier) => 7 - tier,
    (i) => 1 + (i % 5),
    0.05,
  ),
  "10 tiers that each add half": tiered(
    20,
    (tier) => 1.5 ** tier,
    (i) => 1 + (i % 10),
    0.03,
  ),
  "tiers that level off at both ends": tiered(
    18,
    (tier) => 1.2 + Math.tanh((tier - 5) / 2),
    (i) => 1 + (i % 9),
    0.01,
  ),
  "6 falling tiers of one type each, halving": tiered(
    6,
    (tier) => 2 ** -tier,
    (i) => 1 + i,
    0.05,
  ),
  "tiers far apart": tiered(
    14,
    (tier) => Math.log(2 * tier),
    (i) => [1, 2, 3, 4, 5, 10, 30][i % 7],
    0.02,
  ),
};

const FIGURES = ["strength", "fairCost", "worth", "tiersOff"];

/** For each figure: whether the intervals that were given hold the truth. A fair cost is shown as 0 at the least. */
export function holdings(types, truths) {
  const of = (figure) =>
    types.flatMap(({ [figure]: given }, i) => {
      const value = truths[i][figure]?.value ?? NaN;
      const truth = figure === "fairCost" ? Math.max(0, value) : value;
      return given && !Number.isNaN(truth) ? [given.low - 1e-9 <= truth && truth <= given.high + 1e-9] : [];
    });
  return Object.fromEntries(FIGURES.map((figure) => [figure, of(figure)]));
}

export const coverageOf = (runs) =>
  Object.fromEntries(FIGURES.map((figure) => [figure, mean(runs.flatMap((run) => run[figure]))]));

/** Each run has another table and other games. `question` overrides the usual budget or chance of error. */
export async function ratesOf(tableOf, runs, firstSeed, question) {
  const results = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const game = tableOf(new Stream(seed, 0, 2));
    const truths = trueFigures(game);
    const rightOn = (i) => judgeType(game.table, game.table.types[i], truths[i], USUAL_LIMITS, { armies: 0, decks: 0 });
    const { types, games } = await appraiseQuick(game, seed, question);
    results.push({
      held: holdings(types, truths),
      wrong: types.some(({ sure, verdict }, i) => sure && verdict !== rightOn(i).verdict),
      surelyOff: types.some((type) => type.sure && isOff(type)),
      found: types.some(({ planted }) => planted)
        ? types.every(({ planted, verdict }) => planted?.(verdict) ?? true)
        : NaN,
      sure: mean(types.map(({ sure }) => sure)),
      games,
    });
  }
  const rate = (key) => mean(results.map((result) => result[key]));
  const rates = ["wrong", "surelyOff", "found", "sure", "games"].map((key) => [key, rate(key)]);
  return { ...coverageOf(results.map(({ held }) => held)), ...Object.fromEntries(rates) };
}
