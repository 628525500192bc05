import fc from "fast-check";
import { expect, test } from "vitest";
import { deals } from "../../src/runner/collectors/deals.js";
import { mergeDealSums } from "../../src/stats/dealt-effects.js";

const army = fc.array(fc.nat(3), { minLength: 5, maxLength: 5 });
const games = fc.array(fc.record({ armies: fc.tuple(army, army), seat: fc.nat(1), result: fc.nat(2) }));

function sumsOf(played) {
  const collector = deals({ seat: 537, effects: [-71, 13, 29, 101] }, {});
  for (const game of played) {
    collector.begin({ side: (seat) => ({ army: game.armies[seat] }) });
    collector.end(game);
  }
  return collector.finish().tally.deals;
}

test("batches merge to exactly the sums of all their games, in any order", () => {
  const merges = (a, b, c) => {
    expect(mergeDealSums(sumsOf(c), mergeDealSums(sumsOf(a), sumsOf(b)))).toEqual(sumsOf([...a, ...b, ...c]));
  };
  fc.assert(fc.property(games, games, games, merges), { seed: 1 });
});

test("a type counts by how many more of it seat 1 has", () => {
  const armies = [
    [1, 1, 1, 2, 0],
    [1, 2, 3, 3, 3],
  ];
  expect(sumsOf([{ armies, seat: 0, result: 2 }]).weights).toEqual([1, 4, 0, 9]);
});
