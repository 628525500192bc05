import { describe, expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { allSeats, firstShareOf, placeIn, scoreAgainst, winnerOf } from "../../src/contract/seats.js";
import { AGENT, bySeat, OPPONENT, pairsInCycle, seatingsOf } from "../../src/match/seating.js";
import { startIndexOf } from "../../src/match/start.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

const TABLES = [2, 3, 4, 5, 6, 7, 8].flatMap((seats) =>
  [1, 2, 3, 4].flatMap((starts) => [false, true].map((hasOthers) => ({ seats, starts, hasOthers }))),
);

function cycleOf({ seats, starts, hasOthers }, names = ["a", "b"]) {
  const spec = {
    names,
    seed: 1,
    swapSeats: true,
    starts: Array.from({ length: starts }, () => ({})),
    others: hasOthers ? { name: "c" } : undefined,
  };
  const seatings = seatingsOf(seats, spec);
  return Array.from({ length: 2 * pairsInCycle(seats, spec) }, (_, index) => {
    const [seating] = seatings(index);
    return { ...seating, start: startIndexOf(spec, index), names: bySeat(seating, [...names, "c"]) };
  });
}

describe.each(TABLES)("$seats seats, $starts starts, others: $hasOthers", (table) => {
  const { seats, starts, hasOthers } = table;
  const games = cycleOf(table);

  test("every two seats meet every filler and every start once in a cycle", () => {
    const fillers = seats === 2 || hasOthers ? 1 : 2;
    const kinds = new Set(games.map(({ agent, opponent, names, start }) => `${agent} ${opponent} ${names} ${start}`));
    const all = seats * (seats - 1) * fillers * starts;
    expect([kinds.size, games.length]).toEqual([all, all]);
  });

  test("the second game of a pair only swaps the two", () => {
    for (let i = 0; i < games.length; i += 2) {
      const { agent, opponent, players } = games[i];
      expect(games[i + 1].players).toEqual(players.with(agent, OPPONENT).with(opponent, AGENT));
    }
  });

  test("a matchup in the other order has the same pairs", () => {
    const turned = cycleOf(table, ["b", "a"]);
    expect(games.map((_, i) => turned[i ^ 1].names)).toEqual(games.map(({ names }) => names));
  });
});

describe.each([2, 3, 5, 8])("any outcome of %i seats", (count) => {
  const rng = new Stream(count);
  const seats = allSeats(count);
  const outcomes = [
    ...Array.from({ length: 200 }, () => ({ scores: seats.map(() => rng.int(4) - 2) })),
    ...[null, ...seats].map((winner) => ({ winner })),
  ];

  test("gives out one first place", () => {
    for (const outcome of outcomes) expect(sum(seats.map((seat) => firstShareOf(outcome, seat, count)))).toBeCloseTo(1);
  });

  test("gives out every place once", () => {
    for (const outcome of outcomes)
      expect(sum(seats.map((seat) => placeIn(outcome, seat, count)))).toBe((count * (count + 1)) / 2);
  });

  test("scores a seat by its place", () => {
    for (const outcome of outcomes) {
      const lead = placeIn(outcome, 1, count) - placeIn(outcome, 0, count);
      expect(scoreAgainst(outcome, 0, 1)).toBe((1 + Math.sign(lead)) / 2);
    }
  });

  test("has a winner only where a seat is first alone", () => {
    for (const outcome of outcomes)
      expect(winnerOf(outcome)).toBe(seats.find((seat) => firstShareOf(outcome, seat, count) === 1) ?? null);
  });
});
