import { describe, expect, test } from "vitest";
import { readMove } from "../../../src/contract/notation.js";
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { opened } from "../../../src/match/opened.js";
import { IDLE_HEARTBEAT } from "../../../src/match/heartbeat.js";
import { Referee } from "../../../src/match/referee.js";
import { legalTexts, matchBetween } from "../../support/inline.js";
import { ARMY, CARDS, EVERYTHING, LUCKY, MARKET, upTo } from "./tables.js";

const tableOf = (types) => Object.fromEntries(upTo(types).map((i) => [`u${i}`, { hp: 1 + (i % 7), attack: 1 }]));
const decksIn = (state) => [0, 1].map((seat) => state.loadout(seat).units);
const dealt = (rules, seed, loadouts = []) => decksIn(lanes.start(rules, { loadouts, seed }));

describe("a deal", () => {
  test.each([
    [24, undefined, 24],
    [25, undefined, 8],
    [2000, undefined, 8],
    [5, 1, 1],
    [30, 24, 24],
  ])("from %d types, with the deck %s, has %d different ones", (types, deck, size) => {
    const rules = lanes.rules.parse({ units: tableOf(types), deck });
    const sizes = upTo(50).flatMap((seed) => dealt(rules, seed).map((names) => new Set(names).size));
    expect(new Set(sizes)).toEqual(new Set([size]));
  });

  test("has every type equally often, and the two sides' decks are unrelated", () => {
    const rules = lanes.rules.parse({ units: tableOf(32) });
    const deals = upTo(4000).map((seed) => dealt(rules, seed));
    const share = (holds) => deals.filter(holds).length / deals.length;
    for (const name of Object.keys(rules.units)) {
      for (const seat of [0, 1])
        expect(Math.abs(share((decks) => decks[seat].includes(name)) - 1 / 4)).toBeLessThan(0.028);
      expect(Math.abs(share((decks) => decks.every((deck) => deck.includes(name))) - 1 / 16)).toBeLessThan(0.016);
    }
  });

  test("is all that a side may deploy or convert to, and both sides see it", () => {
    const state = lanes.start(lanes.rules.parse({ units: tableOf(2000) }), { loadouts: [], seed: 5 });
    const [own, enemy] = decksIn(state);
    for (const text of [`${own[0]}@a1`, `${enemy[0]}@a1`]) state.play(state.parseMove(text));
    const named = (pattern) => new Set(legalTexts(state).flatMap((text) => text.match(pattern) ?? []));
    expect(named(/^u\d+/)).toEqual(new Set(own));
    expect(named(/u\d+$/)).toEqual(new Set(own.slice(1)));
    expect(readMove(state, `${enemy[0]}@b1`).why).toContain(`its deck has no ${enemy[0]}`);
    expect(state.observe(1)).toMatchObject({ deck: enemy, opponentDeck: own });
  });

  const decksByAgent = async (agent, games) => {
    const { match } = await matchBetween("lanes", agent, "random", { rules: CARDS });
    const referee = new Referee(match, IDLE_HEARTBEAT);
    return upTo(games).map((game) => [0, 1].map((side) => decksIn(referee.begin(game).state)[side ^ (game % 2)]));
  };

  test("is swapped in the second game of a pair, and new in the next pair", async () => {
    const [first, second, third] = await decksByAgent("greedy", 3);
    expect(second).toEqual(first.toReversed());
    expect(new Set([...first, ...third].map(String)).size).toBe(4);
  });

  test("gives way to a loadout, for that agent only", async () => {
    const units = ["Card 2", "Card 17", "Card 40"];
    const plain = await decksByAgent("greedy", 4);
    const fitted = await decksByAgent({ type: "greedy", loadout: { units } }, 4);
    expect(fitted).toEqual(plain.map(([, opponents]) => [units, opponents]));
  });
});

const RULES = [
  ["costs", MARKET],
  [
    "too little gold",
    { ...ARMY, income: [0, 1, 0, 2, 30], turnOrder: "fixed", cells: 2, frontCell: 1, reserveCell: 2 },
  ],
  ["decks", { units: tableOf(300), deck: 2, turnOrder: "alternating" }],
  ["luck", { ...LUCKY, casualties: "removed" }],
  ["everything", EVERYTHING],
];

describe.each(RULES)("with %s", (_, rules) => {
  const names = Object.keys(rules.units);
  const turns = upTo(8).map((i) => [`a1=${names[(i + 1) % 3]}`, `${names[i % 3]}@a1`, `${names[0]}@b2`, "b2-c2"]);

  // Some built-in agents are trusted with the real game, so the referee wouldn't notice.
  test.each([
    [{ type: "documented" }, 60],
    [{ type: "documented", opening: "fixed", noise: 1, mistakeRate: 0.1 }, 30],
    [{ type: "documented", opening: "random", skipBadSteps: true }, 20],
    [{ type: "documented", opening: turns.slice(0, 3) }, 20],
    [{ type: "documented", without: ["jump", `unit:${names[0]}`] }, 30],
    [{ type: "greedy", without: ["convert", `unit:${names[1]}`], loadout: { units: names.slice(0, 2) } }, 10],
    [{ type: "random" }, 20],
    [{ type: "script", turns }, 10],
    [{ type: "mcts", iterations: 8 }, 2],
    [{ type: "alphabeta", depth: 1 }, 2],
    [{ type: "exploiter", samples: 2 }, 2],
  ])("$type plays only legal moves: %#", async (agent, games) => {
    const inTheOpen = agent.type === "alphabeta" && { turnOrder: "alternating" };
    const { match } = await matchBetween("lanes", agent, "greedy", { rules: { ...rules, ...inTheOpen } });
    const illegal = [];
    const move = (state, chosen) => state.legalMoves().includes(chosen) || illegal.push(state.formatMove(chosen));
    const referee = new Referee(match, IDLE_HEARTBEAT, { move });
    for (const game of upTo(games)) await referee.begin(game).playOut();
    expect(illegal).toEqual([]);
  });

  test("a typed position is the position that it was written from", () => {
    const parsed = lanes.rules.parse(rules);
    const { format, handTo } = lanes.positions;
    for (const seed of upTo(12)) {
      const state = lanes.start(parsed, { loadouts: [], seed });
      const rng = new Stream(seed);
      while (!state.outcome) {
        const { toMove: seat, turns: before } = state;
        const typed = opened(lanes, parsed, [], { ...format(state), seat: seat + 1 }, seed + 1);
        handTo(typed, seat);
        const { points: _own, opponentPoints: _enemy, ...known } = state.observe(seat);
        expect(typed.observe(seat)).toEqual({ ...known, points: 0, opponentPoints: 0 });
        expect(typed.legalMoves()).toEqual(state.legalMoves());
        expect(format(typed)).toEqual(format(state));
        while (state.turns === before) state.play(state.randomMove(rng));
      }
    }
  });
});

test.each([
  [{}, "KIGold5", "no gold"],
  [CARDS, "KIGoldx", "after Gold comes a number"],
  [CARDS, "DeckCart_1", 'did you mean "Card_1"'],
])("a position with a wrong purse or deck is refused: %#", (rules, position, why) => {
  expect(() => opened(lanes, lanes.rules.parse(rules), [], { position, round: 1 })).toThrow(why);
});

test("a position needn't name the opponent's deck, however large decks are", () => {
  const rules = lanes.rules.parse({ units: tableOf(300), deck: 24 });
  const state = opened(lanes, rules, [], { position: "KIDecku1 21u297 22u298 23u299", round: 5 });
  expect(state.units(1).map(({ type }) => type)).toEqual(["u297", "u298", "u299"]);
});
