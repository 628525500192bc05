import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspectGame } from "../../src/contract/conformance/games.js";
import { readMove } from "../../src/contract/notation.js";
import { Stream } from "../../src/contract/rng.js";
import { builtInGames } from "../../src/games/registry.js";
import { drawTranscript } from "../../src/inspect/replay/draw.js";
import { after, matchBetween, playPairs, wander } from "../support/inline.js";
import { MILL_VARIANTS } from "../support/mill-rules.js";
import { anyRules } from "../support/plain-lanes.js";
import { ARMY, CARDS, EVERYTHING, LUCKY } from "./lanes/tables.js";

const breaches = async (name, rules, games) => {
  const game = builtInGames.get(name);
  return (await inspectGame(game, game.rules.parse(rules), { games, maxMoves: 10_000 })).breaches;
};

test("Lanes conforms under any rules", async () => {
  await fc.assert(
    fc.asyncProperty(
      anyRules,
      async (rules) => void expect(await breaches("lanes", { ...rules, rounds: 5 }, 1)).toEqual([]),
    ),
    { numRuns: 15 },
  );
});

describe.each(["simultaneous", "alternating"])("with %s turns, Lanes conforms", (turnOrder) => {
  test.each([
    ["costs", { ...ARMY, savings: true }],
    ["decks", CARDS],
    ["luck", { ...LUCKY, casualties: "removed" }],
    ["all of them", EVERYTHING],
  ])("with %s", async (_, rules) => expect(await breaches("lanes", { ...rules, turnOrder }, 3)).toEqual([]));
});

test("in Lanes, isLegal agrees with legalMoves on any value, with features forbidden too", () => {
  const anyValue = fc.oneof(fc.integer({ min: -5, max: 1 << 16 }), fc.double(), fc.anything());
  fc.assert(
    fc.property(
      anyRules,
      fc.nat(30),
      fc.subarray(["unit:fire", "jump", "convert"]),
      fc.array(anyValue),
      (rules, moves, without, values) => {
        const state = wander(after("lanes", "", rules), moves, new Stream(moves));
        const unrestricted = state.legalMoves();
        state.forbid(state.toMove, without);
        const legal = new Set(state.legalMoves());
        const near = unrestricted.flatMap((move) => [move, move + 1, move + 0.5, move + 2 ** 32, String(move)]);
        expect([...near, ...values].filter((move) => state.isLegal(move) !== legal.has(move))).toEqual([]);
      },
    ),
  );
});

test.each(MILL_VARIANTS)("Mill conforms under %j", async (rules) =>
  expect(await breaches("mill", rules, 2)).toEqual([]),
);

describe.each([...builtInGames.values()])("$name", (game) => {
  test("conforms under its default rules", async () => expect(await breaches(game.name, {}, 3)).toEqual([]));

  // In CI a missing playthrough fails, as does a changed one. `npx vitest run -u` rewrites them.
  test("plays its checked-in playthrough", async () => {
    const duel = await matchBetween(game.name, game.design?.usualAgent ?? { type: "alphabeta", depth: 2 }, "greedy");
    const { transcript } = await playPairs(duel, 0, 1, { examination: { kind: "trace", index: 0 } });
    await expect(`${drawTranscript(game.name, transcript, true)}\n`).toMatchFileSnapshot(
      `../fixtures/playthroughs/${game.name}.txt`,
    );
  });

  test("has a playthrough", () => {
    expect(Object.keys(import.meta.glob("../fixtures/playthroughs/*.txt"))).toContain(
      `../fixtures/playthroughs/${game.name}.txt`,
    );
  });

  test("takes any text as a move or says why not", () => {
    const pieces = fc.constantFrom("a1", "d2", "x", "-", "=", "@", "fire", " ", "pass", "g9", "\0", "constructor");
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string({ unit: "binary" }),
          fc.array(pieces, { maxLength: 5 }).map((parts) => parts.join("")),
        ),
        fc.nat(40),
        (text, moves) => {
          const state = wander(after(game.name, ""), moves, new Stream(moves));
          const read = readMove(state, text);
          expect("move" in read ? state.legalMoves().includes(read.move) : read.why.length > 5).toBe(true);
        },
      ),
      { numRuns: 500 },
    );
  });
});
