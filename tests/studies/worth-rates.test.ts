import { describe, expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { priceAt, tariffOf } from "../../src/studies/worth/prices.js";
import { Project } from "../support/command.js";
import { exactFigures, pricedUnits, rootMeanSquare, splitCheck } from "../support/dealt-checks.js";
import { appraiseLanes, trueFigures } from "../support/dealt-games.js";
import { gameOf, ratesOf, SMOOTH_TABLES, TABLES } from "../support/dealt-rates.js";
import { THOROUGH } from "../support/tags.js";

test.each(["12 types on a line", "20 types whose costs buy little"])("intervals hold on %s", THOROUGH, async (name) => {
  const rates = await ratesOf(TABLES[name], 120, 1, { budget: 8000 });
  for (const figure of ["strength", "fairCost", "worth"])
    expect(Math.abs(rates[figure] - 0.95), figure).toBeLessThan(0.03);
});

describe("with half the types just inside a limit", () => {
  const ratesAt = (alpha) => ratesOf(TABLES["200 types, half just inside a limit"], 8, 1, { budget: 60_000, alpha });

  test("no sure verdict is wrong", THOROUGH, async () => expect((await ratesAt(0.05)).wrong).toBe(0));

  test("some are, if each type may err by itself", THOROUGH, async () =>
    expect((await ratesAt(200 * 0.05 * 4)).wrong).toBeGreaterThan(0.2),
  );
});

test("a type at half or twice its fair cost is found", THOROUGH, async () => {
  expect((await ratesOf(TABLES["40 types on a line"], 30, 1, { budget: 20_000 })).found).toBeGreaterThan(0.95);
});

test.each(Object.keys(SMOOTH_TABLES))("no type is a tier off in %s", (name) => {
  const figures = Array.from({ length: 30 }, (_, seed) => trueFigures(SMOOTH_TABLES[name](new Stream(seed)))).flat();
  expect(Math.max(...figures.map(({ tiersOff }) => Math.abs(tiersOff.value)))).toBeLessThan(1);
});

test("a type that is two tiers off is seen to be", () => {
  expect(trueFigures(TABLES["20 types in 5 tiers"](new Stream(1)))[1].tiersOff.value).toBeGreaterThan(1.3);
});

const fairCostsOf = (costs, strengths) => {
  const tariff = tariffOf(gameOf(costs.map((cost) => ({ cost, power: 1 }))).table)(strengths);
  return strengths.map((strength) => priceAt(tariff, strength));
};

test("the one type with a cost of its own doesn't set its own price", () => {
  const costs = [...Array(11).fill(3), 4];
  expect(fairCostsOf(costs, [...Array(11).fill(1), 3])[11]).toBeCloseTo(9);
});

test("fair costs don't jump as the costs come to buy more strength", () => {
  const costs = [1, 2, 3, 4, 5, 6, 7, 8];
  const dearest = Array.from(
    { length: 200 },
    (_, i) =>
      fairCostsOf(
        costs,
        costs.map((cost) => 1 + (i * cost) / 1000),
      )[7],
  );
  expect(Math.max(...dearest.slice(1).map((price, i) => Math.abs(price - dearest[i])))).toBeLessThan(0.2);
});

test("on the same games of Lanes, least squares is far closer than the figures' own error", THOROUGH, async () => {
  const appraisal = await appraiseLanes(pricedUnits(8, 1), 1, 14_000);
  const exact = exactFigures(appraisal);
  for (const figure of ["strength", "worth"]) {
    const apart = appraisal.types.map(
      ({ [figure]: own }, i) => (own.value - exact[figure][i]) / Math.sqrt(own.variance),
    );
    expect(rootMeanSquare(apart), figure).toBeLessThan(0.6);
  }
});

test("random halves of a table play more evenly at the fair costs than at wrong ones", THOROUGH, async () => {
  const tablesOf = async (command, config, flags) =>
    (await new Project({ "c.json": config }).answer([command, "c.json", "--workers", "1", ...flags].join(" "))).tables;
  const { planted, fair } = await splitCheck(tablesOf, {
    types: 10,
    every: 5,
    budget: 4000,
    seed: 1,
    splits: 20,
    games: 20,
  });
  expect(fair.margin).toBeLessThan(0.75 * planted.margin);
});
