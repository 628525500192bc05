import fc from "fast-check";
import { expect, test } from "vitest";
import { readMove } from "../../../src/contract/notation.js";
import { Stream } from "../../../src/contract/rng.js";
import { completing, countMills, countSlides, NEIGHBOURS, POINT_NAMES } from "../../../src/games/mill/board.js";
import { bitsOf } from "../../../src/util/bits.js";
import { after, legalTexts, wander } from "../../support/inline.js";
import { MILL_VARIANTS } from "../../support/mill-rules.js";
import { perft } from "../../support/perft.js";

const LINES =
  "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 a1a4a7 b2b4b6 c3c4c5 d1d2d3 d5d6d7 e3e4e5 f2f4f6 g1g4g7"
    .split(" ")
    .map((line) => line.match(/../g).map((name) => POINT_NAMES.indexOf(name)));
const STEPS = LINES.flatMap(([a, b, c]) => [
  [a, b],
  [b, a],
  [b, c],
  [c, b],
]);

test("the bit tricks agree with the board's list of lines", () => {
  for (const [point, neighbours] of NEIGHBOURS.entries()) {
    expect(new Set(bitsOf(neighbours))).toEqual(new Set(STEPS.filter(([from]) => from === point).map(([, to]) => to)));
  }
  const anySet = fc
    .array(fc.boolean(), { minLength: 24, maxLength: 24 })
    .map((bits) => bits.reduce((set, bit, i) => set | (bit << i), 0));
  fc.assert(
    fc.property(anySet, anySet, (stones, others) => {
      const free = others & ~stones;
      const has = (point) => (stones >> point) & 1;
      const closers = LINES.flatMap((line) =>
        line.filter((point) => line.every((other) => other === point || has(other))),
      );
      expect(new Set(bitsOf(completing(stones)))).toEqual(new Set(closers));
      expect(countMills(stones)).toBe(LINES.filter((line) => line.every(has)).length);
      expect(countSlides(stones, free)).toBe(STEPS.filter(([from, to]) => has(from) && (free >> to) & 1).length);
    }),
    { numRuns: 500 },
  );
});

// Counted with OpenSpiel (Google DeepMind) and Sanmill.
test.each([
  ["", {}, [24, 552, 12144, 255024]],
  ["d1 b6 g1 d5 a4 f4 a7 e3 a1", {}, [4, 64, 960, 13440, 166656]],
  ["a1 b2 d1 d2 c5 f2 xc5 g1", {}, [3, 57, 981, 16695, 251517]],
  ["a1 b2 d1 d2", { stones: 4 }, [20, 363, 6268, 101732, 616028]],
])("perft after %j", (moves, rules, counts) => {
  expect(counts.map((_, depth) => perft(after("mill", moves, { ...rules, repetitions: 0 }), depth + 1))).toEqual(
    counts,
  );
});

test.each([
  ["ifNoOther", ["xb2", "xd2", "xf2"], 0],
  ["always", ["xb2", "xd2", "xf2"], 0],
  ["never", [], 1],
])("with every enemy stone in a mill, removeFromMills %s", (removeFromMills, removals, toMove) => {
  const state = after("mill", "a1 b2 d1 d2 c5 f2 xc5 g1", { removeFromMills });
  expect(legalTexts(state).filter((move) => move[0] === "x")).toEqual(removals);
  expect(state.toMove).toEqual(toMove);
});

test("a double mill earns one removal, or two", () => {
  expect([1, 2].map((doubleMill) => after("mill", "d1 b6 g1 d5 a4 f4 a7 e3 a1 xb6", { doubleMill }).toMove)).toEqual([
    1, 0,
  ]);
});

const OPENED = "a1 b6 d1 d5 g1 xd5 f6 c3 e3 a7 e5 d1-d2 e5-e4";

test("recloseDelay bars closing the same mill at once, and lets it after a turn", () => {
  const rules = { stones: 5, recloseDelay: 1 };
  expect(readMove(after("mill", OPENED, rules), "d2-d1").why).toContain("recloseDelay is 1");
  expect(legalTexts(after("mill", `${OPENED} c3-c4 e4-e5`, rules))).toContain("d2-d1");
});

test("under alternateLines the same line earns nothing twice", () => {
  expect(
    [false, true].map((alternateLines) => after("mill", `${OPENED} d2-d1`, { stones: 5, alternateLines }).toMove),
  ).toEqual([0, 1]);
});

test("repetition outranks no-progress", () => {
  const moves = "a1 a7 d2 d6 e3 e5 a1-d1 a7-d7 d1-a1 d7-a7";
  expect(after("mill", moves, { stones: 3, repetitions: 2, drawAfter: 4 }).outcome).toEqual({
    winner: null,
    reason: "repetition",
  });
  expect(after("mill", moves, { stones: 3, drawAfter: 4 }).outcome).toEqual({ winner: null, reason: "no-progress" });
});

test.each(MILL_VARIANTS)("random moves are uniform over the legal ones under %j", (rules) => {
  const rng = new Stream(5);
  for (const moves of [3, 20, 40, 90]) {
    const state = wander(after("mill", "", rules), moves, rng);
    const counts = new Map(state.legalMoves().map((move) => [move, 0]));
    for (let i = 0; i < 400 * counts.size; i++) {
      const move = state.randomMove(rng);
      counts.set(move, counts.get(move) + 1);
    }
    for (const count of counts.values()) expect(Math.abs(count - 400)).toBeLessThan(90);
  }
});
