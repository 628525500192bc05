import fc from "fast-check";
import { expect, test } from "vitest";
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { LANES, Project } from "../../support/command.js";
import { EVERYTHING, upTo } from "./tables.js";

const tableOf = (types) => Object.fromEntries(upTo(types).map((i) => [`u${i}`, { hp: 1 + i, attack: 1, cost: 1 + i }]));

/** The types that each seat deploys in a random game, by round. */
function played(rules, seed) {
  const state = lanes.start(rules, { loadouts: [], seed });
  const rng = new Stream(seed, 1, 99);
  const moves = [];
  while (!state.outcome) {
    const move = state.randomMove(rng);
    moves.push({ seat: state.toMove, round: state.round, ...state.describeMove(move) });
    state.play(move);
  }
  return { state, moves };
}

test("each side deploys exactly its army, and never converts", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 60 }), fc.integer({ min: 1, max: 12 }), fc.nat(), (types, rounds, seed) => {
      const { state, moves } = played(lanes.rules.parse({ units: tableOf(types), rounds, armies: true }), seed);
      const ends = (seat) => moves.filter((move) => move.seat === seat && move.kind !== "jump");
      for (const seat of [0, 1])
        expect(ends(seat).map(({ kind, to }) => `${kind} ${to?.type}`)).toEqual(
          state.side(seat).army.map((type) => (type === 0 ? "pass undefined" : `deploy u${type - 1}`)),
        );
    }),
    { seed: 1 },
  );
});

test("one round in five has no unit, and the types share the rest evenly", () => {
  const rules = lanes.rules.parse({ units: tableOf(4), armies: true });
  const dealt = upTo(2000).flatMap((seed) => lanes.start(rules, { loadouts: [], seed }).side(seed % 2).army);
  for (const type of upTo(5))
    expect(Math.abs(dealt.filter((each) => each === type).length / dealt.length - 0.2)).toBeLessThan(0.012);
});

test("a long game of a large table ends", () => {
  const rules = lanes.rules.parse({ units: tableOf(300), rounds: 50, casualties: "removed", armies: true });
  expect(played(rules, 3).state.round).toBe(50);
});

const project = new Project({
  "c.json": {
    ...LANES,
    rules: { ...EVERYTHING, armies: true },
    agents: { ...LANES.agents, random: { type: "random" }, mcts: { type: "mcts", iterations: 5 } },
  },
});

test("the game keeps the contract, and every agent plays it", async () => {
  await project.ok("check c.json");
  expect((await project.answer("run c.json --games 10")).tables.summary).toHaveLength(6);
});

test.each(["export c.json --agent documented", ["run", "c.json", "--set", 'start={"position":"","round":2}']])(
  "%s is refused",
  async (command) => expect(await project.refuses(command)).toContain('under "armies"'),
);
