import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { arrayed, upTo } from "./tables.js";

const ELEMENTS = ["Flame", "Tide", "Leaf"];
const DEFAULTS = { defense: 0, speed: 0, range: 1, rate: 1, hit: 1, dodge: 0, crit: 0, element: [], against: {} };
const ROLLS = { "1d3": [1, 2, 3], "2d2+1": [3, 4, 4, 5], "1d4-2": [0, 0, 1, 2], "3-6": [3, 4, 5, 6] };
/** In twentieths, so that time can be reckoned in whole numbers. */
const RATES = [0, 0.3, 0.9, 0.1, 0.55, 0.7, 1, 1.4, 2.1, 3];
const FORMULAS = new Map([
  [undefined, (attack, factor, _, b) => attack * factor - b.defense],
  ["(a.atk * 4 - b.def * 2) * factor", (attack, factor, _, b) => (attack * 4 - b.defense * 2) * factor],
  [
    "a.attack * a.attack / (a.attack + b.defense) * factor",
    (attack, factor, _, b) => (attack === 0 ? 0 : ((attack * attack) / (attack + b.defense)) * factor),
  ],
  [
    "a.agi > b.speed ? Math.max(1, a.attack) * factor : floor(b.mhp / 4) + a.range",
    (attack, factor, a, b) => (a.speed > b.speed ? Math.max(1, attack) * factor : Math.floor(b.hp / 4) + a.range),
  ],
]);

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const mean = (numbers) => sum(numbers) / numbers.length;
const milli = (value) => Math.round(value * 1000 + 1e-7);
const rollsOf = ({ attack }) => ROLLS[attack] ?? [attack];

function factorOf({ elements }, a, b) {
  const over = (factors) => b.element.reduce((product, each) => product * (factors?.[each] ?? 1), 1);
  const choices = a.element.map((own) => over(elements[own]) * (b.takes?.[own] ?? 1));
  return (choices.length > 0 ? Math.max(...choices) : 1) * over(a.deals) * (a.against[b.type] ?? 1);
}

function meanDamage(rules, a, b) {
  const landed = rollsOf(a).map((roll) =>
    Math.max(0, milli(FORMULAS.get(rules.damage)(roll, factorOf(rules, a, b), a, b))),
  );
  const withCrits = mean(landed) * (1 - a.crit + a.crit * (rules.critFactor ?? 2));
  return Math.max(0, Math.ceil(withCrits * a.hit * (1 - b.dodge) - 1e-7));
}

/** Blow by blow. A unit's nth blow comes at n ÷ rate, and two moments are compared as fractions. */
function slowly(rules, queues) {
  const rowOf = (type) => ({ ...DEFAULTS, ...rules.units[type], type });
  let sides = queues.map((queue) =>
    queue.map(rowOf).map((row) => ({ ...row, left: milli(row.hp), pace: Math.round(row.rate * 20), next: 1 })),
  );
  while (sides.every(({ length }) => length > 0)) {
    const blows = sides.flatMap((side, seat) =>
      side.flatMap((unit, place) => {
        const target = sides[1 - seat][0];
        const damage = place === 0 || place + 1 <= unit.range ? meanDamage(rules, unit, target) : 0;
        return unit.pace > 0 ? { unit, target, damage } : [];
      }),
    );
    if (blows.every(({ damage }) => damage === 0)) break;
    const due = blows.filter(({ unit: a }) => blows.every(({ unit: b }) => a.next * b.pace <= b.next * a.pace));
    for (const speed of [...new Set(due.map(({ unit }) => unit.speed))].sort((a, b) => b - a))
      for (const { target, damage } of due.filter(({ unit }) => unit.speed === speed && unit.left > 0))
        target.left -= damage;
    for (const { unit } of due) unit.next++;
    sides = sides.map((side) => side.filter(({ left }) => left > 0));
  }
  const winner = sides[0].length > 0 === sides[1].length > 0 ? null : Number(sides[0].length === 0);
  const types = Object.keys(rules.units).map(rowOf);
  const might = (row) => row.hp * mean(rollsOf(row)) * row.rate * row.hit;
  const usual = mean(types.map(might));
  const isWeighed = (types.length > 24 || rules.deck || types[0].cost !== undefined) && usual > 0;
  const shares = (sides[winner] ?? []).map(
    (unit) => (unit.left / milli(unit.hp)) * (isWeighed ? might(unit) / usual : 1),
  );
  return { winner, health: expect.closeTo(sum(shares), 8) };
}

/** A stat that a type has only some of the time. */
const maybe = (rng, key, values) => (rng.next() < 0.5 ? { [key]: rng.pick(values) } : {});

function anyTable(rng, types, { battle, isLucky, isPriced }) {
  const factors = (names) => Object.assign({}, ...names.map((name) => maybe(rng, name, [0, 0.5, 1.5, 2, 2])));
  const names = upTo(types).map((i) => `u${i}`);
  const skirmisher = () => ({
    ...maybe(rng, "rate", RATES),
    ...maybe(rng, "range", [0, 0.5, 1.5, 2, 2.99, 3, 8]),
    ...maybe(rng, "speed", [-1, 0.5, 1, 2]),
    ...maybe(rng, "defense", [0.5, 1, 2]),
  });
  const gambler = () => ({
    ...maybe(rng, "attack", Object.keys(ROLLS)),
    ...maybe(rng, "hit", [0, 0.5, 0.7, 0.95]),
    ...maybe(rng, "dodge", [0.1, 0.25, 1]),
    ...maybe(rng, "crit", [0.1, 0.5, 1]),
  });
  const unit = () => ({
    hp: rng.pick([0.3, 1, 2, 3, 6, 9, 12.5]),
    attack: rng.pick([0, 0.3, 1, 2, 3, 4.5]),
    element: ELEMENTS.filter(() => rng.next() < 0.4),
    against: factors([rng.pick(names)]),
    ...maybe(rng, "deals", [factors([rng.pick(ELEMENTS)])]),
    ...maybe(rng, "takes", [factors([rng.pick(ELEMENTS)])]),
    ...(battle === "skirmish" && skirmisher()),
    ...(isLucky && gambler()),
    ...(isPriced && { cost: rng.int(9) }),
  });
  return {
    battle,
    units: Object.fromEntries(names.map((name) => [name, unit()])),
    elements: Object.fromEntries(ELEMENTS.map((name) => [name, factors(ELEMENTS)])),
    ...(battle === "skirmish" && maybe(rng, "damage", [...FORMULAS.keys()])),
    ...(isLucky && maybe(rng, "critFactor", [0, 1, 3])),
  };
}

test.each([
  ["a duel with elements, on 2 to 24 types", { battle: "duel" }, 2, 24],
  ["a skirmish on 2 to 24 types", { battle: "skirmish" }, 2, 24],
  ["a skirmish with luck, on 2 to 24 types", { battle: "skirmish", isLucky: true }, 2, 24],
  ["a skirmish between decks from a large table", { battle: "skirmish", isLucky: true }, 25, 60],
])("the trial of %s goes as a slow, literal battle does", (_, kind, min, max) => {
  fc.assert(
    fc.property(
      fc.integer({ min, max }),
      fc.constantFrom(5, 8),
      fc.boolean(),
      fc.nat(),
      (types, cells, isPriced, seed) => {
        const rng = new Stream(seed);
        const written = { ...anyTable(rng, types, { ...kind, isPriced }), cells };
        const rules = lanes.rules.parse(written);
        for (const deal of upTo(12)) {
          const fresh = lanes.start(rules, { loadouts: [], seed: deal });
          const queues = [0, 1].map((seat) => upTo(rng.int(cells + 1)).map(() => rng.pick(fresh.loadout(seat).units)));
          expect(arrayed(rules, ...queues, deal).trial(0), queues.join(" against ")).toMatchObject(
            slowly(written, queues),
          );
        }
      },
    ),
    { numRuns: 60 },
  );
});

const trialOf = (units, mine = ["a"], theirs = ["b"], more = {}) =>
  arrayed(lanes.rules.parse({ units, ...more }), mine, theirs).trial(0);

describe("time", () => {
  test.each([1, 7, 1000, 1e6])("blow %d at the rate 0.3 meets one at 0.9, and both fall", (blows) => {
    const units = { a: { hp: 3 * blows, attack: 1, rate: 0.3 }, b: { hp: blows, attack: 1, rate: 0.9 } };
    expect(trialOf(units).winner).toBeNull();
  });

  test("a rate of 0 never strikes, and two such units stall", () => {
    const units = { a: { hp: 1, attack: 99, rate: 0 }, b: { hp: 1, attack: 0.001, rate: 0.01 } };
    expect(trialOf(units)).toMatchObject({ winner: 1, health: 1 });
    expect(trialOf(units, ["a"], ["a", "b"]).winner).toBeNull();
  });

  test("a unit that steps up keeps the beat of the battle's start", () => {
    const units = {
      a: { hp: 1, attack: 9, rate: 0.25 },
      wall: { hp: 3, attack: 0 },
      b: { hp: 9, attack: 0.5, rate: 2 },
    };
    expect(trialOf(units, ["wall", "a"], ["b"]).winner).toBeNull();
  });

  test("a slow blow doesn't come early because its enemy is very fast", () => {
    const units = { a: { hp: 1e6 - 1, attack: 1, rate: 1e-3 }, b: { hp: 1, attack: 1, rate: 1e3 } };
    expect(trialOf(units).winner).toBe(1);
  });

  test("a rate too small to reckon with is refused", () => {
    const units = { a: { hp: 1, attack: 1, rate: 1e-300 }, b: { hp: 1, attack: 1 } };
    expect(() => lanes.rules.parse({ units })).toThrow("expected 0, or at least 1e-12");
  });

  test("huge hit points end at any rates, in real battles too, and the seats don't matter", () => {
    const unit = fc.record({
      hp: fc.constantFrom(1e12, 1e9 + 0.001, 77_777_777_777, 1),
      attack: fc.constantFrom(0.001, 1, 1e9, "1d2"),
      rate: fc.constantFrom(1e6, 999_983, 1, 0.3, 1e-6, 1e-12, 0),
      range: fc.constantFrom(1, 3),
    });
    const queue = fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(fc.record({ a: unit, b: unit, c: unit }), queue, queue, (units, mine, theirs) => {
        const rules = lanes.rules.parse({ units });
        const state = arrayed(rules, mine, theirs);
        const { winner, health } = state.trial(0);
        expect(arrayed(rules, theirs, mine).trial(0).winner).toBe(winner === null ? null : 1 - winner);
        expect(health).toBeLessThanOrEqual(5);
        for (const text of ["a@b1", "a@c1"]) state.play(state.parseMove(text));
        expect(state.round).toBe(2);
      }),
      { numRuns: 300 },
    );
  });
});

describe("a survivor", () => {
  const units = { rat: { hp: 2, attack: 1, cost: 9 }, golem: { hp: 9, attack: 2, cost: 1 } };

  test.each([
    ["rat", {}, 0.2],
    ["golem", {}, 1.8],
    ["golem", { income: "free" }, 1],
    ["golem", { income: "free", deck: 2 }, 1.8],
  ])("%s, under %j, counts %d", (type, more, health) => {
    expect(trialOf(units, [type], [], more).health).toBeCloseTo(health, 9);
  });
});
