import { expect, test } from "vitest";
import { mcts } from "../../src/agents/mcts.js";
import { inspectGame } from "../../src/contract/conformance/games.js";
import { Stream } from "../../src/contract/rng.js";

/** Four seats each pick 1 or 2, unseen by the others, and score their pick. */
function picking(abilities, picks = []) {
  return {
    get toMove() {
      return picks.length;
    },
    get outcome() {
      return picks.length === 4 ? { scores: picks } : undefined;
    },
    legalMoves: () => [1, 2],
    play: (move) => void picks.push(move),
    clone: () => picking(abilities, [...picks]),
    toString: () => picks.join(),
    ...abilities(picks),
  };
}

/** The seat `peeker` sees the real picks. */
const hiding = (peeker) => (picks) => ({
  view: (seat, rng) =>
    picking(
      hiding(peeker),
      picks.map((pick) => (seat === peeker ? pick : 1 + rng.int(2))),
    ),
  infoKey: () => picks.length,
});

const gameOf = (abilities) => ({ name: "picking", seats: 4, metrics: [], start: () => picking(abilities) });
const breachesOf = async (abilities) => (await inspectGame(gameOf(abilities), {}, { games: 4, maxMoves: 9 })).breaches;

test("sound views of four seats pass", async () => {
  expect(await breachesOf(hiding())).toEqual([]);
});

test("a view that leaks only to the last seat is found", async () => {
  expect(await breachesOf(hiding(3))).toEqual([expect.stringContaining("view() gives away hidden facts")]);
});

test("a key with all that decides the scores passes", async () => {
  expect(await breachesOf((picks) => ({ key: () => picks.join() }))).toEqual([]);
});

test("a key that leaves out what decides the places is found", async () => {
  expect(await breachesOf((picks) => ({ key: () => picks.length }))).toEqual([
    expect.stringContaining("key() is equal"),
  ]);
});

test("mcts plays the third of four seats where picks are hidden", () => {
  const type = mcts(gameOf(hiding()));
  const agent = type.create(type.options.parse({}), { rules: {}, seat: 2, seats: 4 });
  expect(agent.choose(picking(hiding(), [1, 2]), new Stream(1))).toBe(2);
});
