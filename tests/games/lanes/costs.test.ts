import fc from "fast-check";
import { expect, test } from "vitest";
import { readMove } from "../../../src/contract/notation.js";
import { Stream } from "../../../src/contract/rng.js";
import { Greedy } from "../../../src/games/lanes/agents/greedy.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { after, legalTexts } from "../../support/inline.js";
import { THOROUGH } from "../../support/tags.js";
import { ARMY, CARDS, MARKET, upTo } from "./tables.js";

const pricedAt = (costs) => Object.fromEntries(costs.map((cost, i) => [`u${i}`, { hp: 2 + i, attack: 1, cost }]));

function incomeIn({ units, income, rounds }, round) {
  if (income !== undefined) return [income].flat().slice(0, round).at(-1);
  const costs = Object.values(units)
    .map(({ cost }) => cost)
    .sort((a, b) => a - b);
  const median = (costs[Math.floor((costs.length - 1) / 2)] + costs[Math.floor(costs.length / 2)]) / 2;
  const even = median / 2 + (1.5 * median * (round - 1)) / Math.max(1, rounds - 1);
  const rounded = costs.every(Number.isInteger) ? Math.round(even + 1e-9) : Math.round(even * 1000 + 1e-7) / 1000;
  return Math.max(rounded, round > rounds - 2 ? costs.at(-1) : costs[0]);
}

/** One side as the rules are written. Gold is in thousandths. */
class Buyer {
  board = new Map();
  gold = 0;

  constructor(rules, types, without) {
    Object.assign(this, { rules, types, without });
  }

  begin(round) {
    const income = Math.round(1000 * incomeIn(this.rules, round));
    this.gold = this.goldAtFirst = (this.rules.savings ? this.gold : 0) + income;
    Object.assign(this, { points: this.rules.actionPoints, bought: [] });
  }

  cost = (type) => Math.round(1000 * this.rules.units[type].cost);

  /** Whatever `without` says. */
  moves() {
    const { rules, board, types, bought, cost } = this;
    const cells = upTo(rules.lanes).flatMap((lane) => upTo(rules.cells).map((i) => `${"abcdef"[lane]}${i + 1}`));
    const free = cells.filter((cell) => !board.has(cell));
    const buyable = types.filter((type) => cost(type) > 0 || bought.every((each) => cost(each) > 0));
    const actions = [...board].flatMap(([from, old]) => [
      ...free.map((to) => ({ text: `${from}-${to}`, from, to, type: old, points: rules.jumpCost, uses: ["jump"] })),
      ...types
        .filter((type) => type !== old)
        .map((type) => ({
          text: `${from}=${type}`,
          to: from,
          type,
          points: rules.convertCost,
          price: Math.max(0, cost(type) - cost(old)),
          uses: ["convert", `unit:${type}`],
        })),
    ]);
    const purchases = buyable.flatMap((type) =>
      free.map((to) => ({ text: `${type}@${to}`, to, type, price: cost(type), isNew: true, uses: [`unit:${type}`] })),
    );
    return [{ text: "pass", uses: [] }, ...(bought.length === 0 ? actions : []), ...purchases].filter(
      ({ points = 0, price = 0 }) => points <= this.points && price <= this.gold,
    );
  }

  /** Returns whether the turn is over. */
  play({ from, to, type, points = 0, price = 0, isNew }) {
    if (!to) return true;
    this.board.delete(from);
    this.board.set(to, type);
    this.points -= points;
    this.gold -= price;
    if (isNew) this.bought.push(type);
    return Boolean(isNew) && !this.moves().some((move) => move.isNew);
  }
}

const amounts = fc.constantFrom(0, 1, 2, 3, 5, 8, 0.1, 0.3, 2.5);
const anyEconomy = fc.record(
  {
    units: fc.array(fc.oneof(fc.nat(7), amounts), { minLength: 3, maxLength: 6 }).map(pricedAt),
    rounds: fc.integer({ min: 1, max: 9 }),
    cells: fc.integer({ min: 2, max: 4 }),
    actionPoints: fc.nat(3),
    jumpCost: fc.integer({ min: 1, max: 2 }),
    convertCost: fc.integer({ min: 1, max: 2 }),
    turnOrder: fc.constantFrom("simultaneous", "alternating", "fixed"),
    savings: fc.boolean(),
    income: fc.oneof(fc.constant(undefined), amounts, fc.array(amounts, { minLength: 1, maxLength: 9 })),
    deck: fc.constantFrom(undefined, undefined, 1, 3),
  },
  { noNullPrototype: true },
);

test("legal moves, gold and the end of a turn are as the plain rules say", () => {
  const bans = fc.oneof(fc.constant([]), fc.subarray(["unit:u0", "unit:u1", "unit:u2", "jump", "convert"]));
  fc.assert(
    fc.property(anyEconomy, fc.tuple(bans, bans), fc.nat(), (economy, without, seed) => {
      const rules = lanes.rules.parse({ ...economy, lanes: 2, frontCell: 1, reserveCell: 2 });
      const state = lanes.start(rules, { loadouts: [], seed });
      const rng = new Stream(seed);
      const buyers = [0, 1].map((seat) => new Buyer(rules, state.loadout(seat).units, without[seat]));
      for (const seat of [0, 1]) state.forbid(seat, without[seat]);
      const everSeen = new Set();
      for (let round = 1; round <= rules.rounds; round++) {
        for (const buyer of buyers) buyer.begin(round);
        for (const seat of rules.turnOrder === "alternating" && round % 2 === 0 ? [1, 0] : [0, 1]) {
          const own = buyers[seat];
          const enemy = buyers[1 - seat];
          for (let isOver = false; !isOver;) {
            const moves = own.moves().filter(({ uses }) => !uses.some((each) => own.without.includes(each)));
            const texts = moves.map(({ text }) => text).sort();
            const seenGold = rules.turnOrder === "simultaneous" ? enemy.goldAtFirst : enemy.gold;
            for (const text of texts) everSeen.add(text);
            expect(state.round).toEqual(round);
            expect(state.toMove).toEqual(seat);
            expect(legalTexts(state)).toEqual(texts);
            expect(legalTexts(state.view(seat))).toEqual(texts);
            expect([...everSeen].filter((text) => state.isLegal(state.parseMove(text))).sort()).toEqual(texts);
            expect(state.gold(seat)).toBe(own.gold / 1000);
            expect(state.view(seat).gold(1 - seat)).toBe(seenGold / 1000);
            expect(state.observe(seat)).toMatchObject({ gold: own.gold / 1000, opponentGold: seenGold / 1000 });
            const chosen = rng.pick(moves);
            const move = state.parseMove(chosen.text);
            isOver = own.play(chosen);
            expect(state.endsTurn(move)).toBe(isOver);
            state.play(move);
          }
        }
      }
      expect(state.outcome).toBeDefined();
    }),
    { numRuns: 150 },
  );
});

test.each([
  [[2, 4, 9], {}, [2, 3, 4, 5, 5, 6, 9, 9]],
  [[3, 4, 5], { rounds: 4 }, [3, 4, 6, 8]],
  [[0.5, 1.5, 2], { rounds: 4 }, [0.75, 1.5, 2.25, 3]],
  [[1, 2], { rounds: 4, income: [1, 5] }, [1, 5, 5, 5]],
  [[1, 2], { rounds: 3, income: 2, savings: true }, [2, 4, 6]],
])("with the costs %j and %j, a side that buys nothing has %j", (costs, more, gold) => {
  const rules = { units: pricedAt(costs), ...more };
  expect(gold.map((_, round) => after("lanes", "pass pass ".repeat(round), rules).gold(0))).toEqual(gold);
});

test('an income of "free" plays as if nothing had a cost', () => {
  const units = pricedAt([1, 99]);
  const unpriced = Object.fromEntries(Object.entries(units).map(([name, { hp }]) => [name, { hp, attack: 1 }]));
  expect(legalTexts(after("lanes", "u0@a1 u1@a1", { units, income: "free" }))).toEqual(
    legalTexts(after("lanes", "u0@a1 u1@a1", { units: unpriced })),
  );
});

test("what the first seat has spent in a hidden turn doesn't show in the second's knowledge", () => {
  const rules = { units: pricedAt([1, 3]), income: 4, savings: true };
  const known = (moves) => {
    const state = after("lanes", moves, rules);
    return [state.infoKey(1), state.view(1).key(), String(state.view(1)), state.observe(1)];
  };
  expect(known("u1@a1 u0@b1")).toEqual(known("pass"));
});

test.each([
  ["u1@b1", "u1@b2", "takes 3 gold, and this turn has 1 left"],
  ["u0@b1", "u0@b2", "only one unit that costs nothing"],
  ["u0@b1", "a1-a2", "come before the turn's first new unit"],
  ["", "a1=u2", "takes 6 gold"],
])("after %s, %s is refused with its rule", (moves, text, why) => {
  const state = after("lanes", `u1@a1 pass pass ${moves}`, { units: pricedAt([0, 3, 9]), income: 4 });
  expect(readMove(state, text).why).toContain(why);
});

/** It jumps and places as greedy does, and converts where that is free. Its gold goes to the price that `pick` takes. */
function buying(pick) {
  return (state, greedy, rng) => {
    const { toMove: seat, rules } = state;
    const penniless = state.clone();
    penniless.side(seat).gold = 0;
    const move = greedy.choose(penniless, rng);
    if (["jump", "convert"].includes(state.describeMove(move).kind)) return move;
    const costOf = (type) => rules.units[type].cost;
    const { units } = state.loadout(seat);
    const price = pick(...units.map(costOf).filter((cost) => cost <= state.gold(seat)));
    const narrowed = state.clone();
    const others = units.filter((type) => costOf(type) !== price);
    narrowed.forbid(seat, ["jump", "convert", ...others.map((type) => `unit:${type}`)]);
    return greedy.choose(narrowed, rng);
  };
}

function scoreOfGreedy(written, opponent, games) {
  const rules = lanes.rules.parse(written);
  let score = 0;
  for (const game of upTo(games)) {
    const seed = Math.floor(game / 2);
    const seat = game % 2;
    const state = lanes.start(rules, { loadouts: [], seed });
    const rng = new Stream(seed, 1);
    const greedy = new Greedy(state.compiled);
    while (!state.outcome) state.play(state.toMove === seat ? greedy.choose(state, rng) : opponent(state, greedy, rng));
    score += state.outcome.winner === null ? 0.5 : Number(state.outcome.winner === seat);
  }
  return score / games;
}

const TABLES = { "a market": MARKET, cards: CARDS, "an army": ARMY };
const BUYERS = { dearest: buying(Math.max), cheapest: buying(Math.min) };

test.each(Object.keys(TABLES).flatMap((table) => Object.keys(BUYERS).map((buyer) => [table, buyer])))(
  "on %s, greedy clearly beats an agent that always buys the %s",
  THOROUGH,
  (table, buyer) => expect(scoreOfGreedy(TABLES[table], BUYERS[buyer], 300)).toBeGreaterThan(0.65),
);
