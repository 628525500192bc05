import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readMove } from "../../../src/contract/notation.js";
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { after, legalTexts, wander } from "../../support/inline.js";
import { anyRules, fight, queueOf } from "../../support/plain-lanes.js";

const points = (state) => [state.metrics(0).points, state.metrics(1).points];

describe("the battle", () => {
  test("a counter wins, equals both fall, and an unopposed unit breaks through", () => {
    expect(points(after("lanes", "water@a5 fire@a1"))).toEqual([1, 0]);
    expect(points(after("lanes", "fire@a1 fire@a3"))).toEqual([0, 0]);
    expect(points(after("lanes", "fire@a1 fire@b1"))).toEqual([1, 1]);
  });

  test("0.3 hit points fall to exactly three blows of 0.1", () => {
    const units = { a: { hp: 0.3, attack: 1 }, b: { hp: 3, attack: 0.1 } };
    expect(after("lanes", "a@a1 b@a1", { units }).trial(0).winner).toBeNull();
    expect(points(after("lanes", "a@a1 b@a1", { units: { ...units, b: { hp: 3.001, attack: 0.1 } } }))).toEqual([0, 1]);
  });

  test("billions of blows are counted, not struck", () => {
    const units = { a: { hp: 1e12, attack: 0.001 }, b: { hp: 1e12 - 0.001, attack: 0.001 } };
    expect(points(after("lanes", "a@a1 b@a1", { units }))).toEqual([1, 0]);
  });

  test.each([
    ["unit", 4],
    ["survivor", 3],
    ["lane", 3],
  ])("the bonus per %s", (bonusPer, total) => {
    expect(points(after("lanes", "fire@a1 fire@b1 water@a2 fire@a1", { bonusPer }))[0]).toBe(total);
  });

  test("whole games score as the plain rules say, under any rules", () => {
    fc.assert(
      fc.property(anyRules, fc.nat(), (written, seed) => {
        const rules = lanes.rules.parse(written);
        const state = lanes.start(rules);
        const rng = new Stream(seed);
        const totals = [0, 0];
        let won = [];
        while (!state.outcome) {
          const { round, toMove, turns } = state;
          const move = state.randomMove(rng);
          const { kind, to } = state.describeMove(move);
          const units = [0, 1].map((seat) => [
            ...state.units(seat),
            ...(seat === toMove && kind === "deploy" ? [to] : []),
          ]);
          expect(state.legalMoves()).toContain(move);
          state.play(move);
          if (state.turns === turns || state.turns % 2 === 1 || round < rules.firstBattleRound) continue;
          const fights = Array.from({ length: rules.lanes }, (_, lane) =>
            fight(rules, queueOf(units[0], lane), queueOf(units[1], lane)),
          );
          fights.forEach(({ w, bonus, left }, lane) => {
            if (w !== 0) totals[w > 0 ? 0 : 1] += 1 + (won[lane] === w ? bonus : 0);
            const standing = rules.casualties === "removed" ? left : units.map((own) => queueOf(own, lane).length);
            expect([0, 1].map((seat) => queueOf(state.units(seat), lane).length)).toEqual(standing);
          });
          won = fights.map(({ w }) => w);
          expect(points(state)).toEqual(totals);
        }
        expect(state.turns).toBe(2 * rules.rounds);
        expect(state.outcome.winner).toBe(totals[0] === totals[1] ? null : Number(totals[1] > totals[0]));
      }),
      { numRuns: 150 },
    );
  });
});

describe("turns", () => {
  test("seat 2 begins the even rounds only under alternating", () => {
    expect(
      ["simultaneous", "alternating", "fixed"].map(
        (turnOrder) => after("lanes", "fire@a1 fire@a1", { turnOrder }).toMove,
      ),
    ).toEqual([0, 1, 0]);
  });

  test("a full grid can only convert or pass", () => {
    const rules = { lanes: 2, cells: 2, frontCell: 1, reserveCell: 2, actionPoints: 0 };
    expect(
      legalTexts(after("lanes", "fire@a1 fire@a1 fire@a2 fire@a2 fire@b1 fire@b1 fire@b2 fire@b2", rules)),
    ).toEqual(["pass"]);
  });

  test.each([
    ["fire@a1", "a1 is taken"],
    ["b1-b2", "no unit on b1"],
    ["a1=fire", "of that type already"],
    ["a1=water", "costs 3 action points, and this turn has 2 left"],
    ["pass", "only when its grid is full"],
    ["fyre@b1", 'did you mean "fire"?'],
    ["fire@d1", "runs from a1 to c5"],
  ])("%s is refused with its rule", (text, why) => {
    expect(readMove(after("lanes", "fire@a1 fire@a1", { convertCost: 3 }), text).why).toContain(why);
  });

  test("random moves are uniform over the legal ones", () => {
    const state = wander(after("lanes", ""), 9, new Stream(3));
    const rng = new Stream(1);
    const counts = new Map(state.legalMoves().map((move) => [move, 0]));
    for (let i = 0; i < 1000 * counts.size; i++) {
      const move = state.randomMove(rng);
      counts.set(move, counts.get(move) + 1);
    }
    for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(130);
  });
});
