import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Stream } from "../../../src/contract/rng.js";
import { dispatched } from "../../../src/games/lanes/agents/procedures.js";
import { lanesAgents } from "../../../src/games/lanes/agents/kinds.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { opened } from "../../../src/match/opened.js";
import { everyDraw } from "../../../src/inspect/export/every-draw.js";
import { after, wander } from "../../support/inline.js";
import { anyRules, firstMoves } from "../../support/plain-lanes.js";
import { THOROUGH } from "../../support/tags.js";

function sit(options, rules, seat = 0, explain, type = "documented") {
  return lanesAgents[type].create(lanesAgents[type].options.parse(options), { game: lanes, rules, seat, explain });
}

function playTurn(state, agent, rng) {
  const moves = [];
  for (const { turns } = state; state.turns === turns;) {
    const move = agent.choose(state, rng);
    moves.push(state.formatMove(move));
    state.play(move);
  }
  return moves;
}

/** Every turn that the AI may play on a board, and all the facts that it gives. */
function turnsOn(position, options = {}, written = {}) {
  const rules = lanes.rules.parse(written);
  const facts = new Set();
  const explain = (_, said = {}) => Object.values(said).forEach((fact) => facts.add(fact));
  const turns = everyDraw((rng) =>
    playTurn(opened(lanes, rules, [], { position, round: 5 }), sit(options, rules, 0, explain), rng),
  );
  return { facts, turns, at: (i) => [...new Set(turns.map((turn) => turn.at(i)))].sort() };
}

const cells = (prefix, lane, ...numbers) => numbers.map((cell) => `${prefix}${lane}${cell}`);
const only = (steps, deploy) => ({ procedures: { regroup: { steps, deploy } } });

describe("the dispatch table", () => {
  test.each([
    ["", "regroup"],
    ["2Basis", "defend-one"],
    ["2Basis 3Basis", "regroup"],
    ["2Basis 3Basis 4Basis", "regroup"],
    ["KI2Basis", "hold-one"],
    ["KI2Basis 3Basis", "hold-one"],
    ["KI2Basis 3Basis 4Basis", "regroup"],
    ["KI2Basis KI3Basis", "hold-two"],
    ["KI2Basis KI3Basis 4Basis", "hold-two"],
    ["KI2Basis KI3Basis KI4Basis", "hold-two"],
  ])("%j picks %s", (position, procedure) => expect(turnsOn(position).facts).toContain(procedure));

  test("on more lanes, hold-two needs no more threatened than held", () => {
    expect(dispatched({}, 2, 2)).toBe("hold-two");
    expect(dispatched({}, 2, 3)).toBe("regroup");
  });

  test("a config overrides a row", () => {
    expect(turnsOn("KI2Basis 3Basis", { dispatch: { "1-1": "defend-one" } }).facts).toContain("defend-one");
  });
});

describe("the procedures", () => {
  test("hold-one brings the least useful outside unit in, then makes the best move within the lane", () => {
    const { at } = turnsOn("KI21Feuer KI31Feuer KI41Wasser 21Wasser 31Wasser 41Feuer KI2Basis");
    expect(at(0)).toEqual(cells("b1-", "a", 2, 3, 4, 5));
    expect(at(1)).toEqual(["a1=plant"]);
  });

  test("hold-one falls back to sending a unit out of the held lane", () => {
    const { at, facts } = turnsOn("KI21Wasser 31Feuer 41Pflanze KI2Basis");
    expect(at(0)).toEqual(cells("a1-", "b", 1, 2, 3, 4, 5));
    expect(facts).toContain("step 1");
  });

  test("hold-two brings two outside units in, and deploys into a held lane", () => {
    const { turns } = turnsOn("KI41Feuer KI42Feuer 21Pflanze KI2Basis KI3Basis");
    for (const turn of turns) expect(turn.join(" ")).toMatch(/^c\d-[ab]\d c\d-[ab]\d \w+@[ab]\d$/);
  });

  test("hold-two falls back to a move within the held lanes, and doesn't pick a unit twice", () => {
    const { turns } = turnsOn("KI21Feuer 21Wasser 31Wasser KI2Basis KI3Basis");
    for (const turn of turns) expect(turn.join(" ")).toMatch(/^a1=plant \w+@[ab]\d$/);
  });

  test("hold-two deploys anywhere when the held lanes are full", () => {
    const small = { cells: 2, frontCell: 1, reserveCell: 2, actionPoints: 0 };
    for (const move of turnsOn("KI21Feuer KI22Feuer KI31Feuer KI32Feuer KI2Basis KI3Basis", {}, small).at(0))
      expect(move).toMatch(/@c/);
  });

  test("defend-one withdraws from the threatened lane, then sends another unit there", () => {
    const { turns } = turnsOn("KI21Feuer KI31Pflanze 21Wasser 31Feuer 2Basis");
    for (const turn of turns) expect(turn.join(" ")).toMatch(/^a1-c\d b1-a\d /);
  });

  test("defend-one falls back to sending a unit in when the lane is empty", () => {
    const { at, facts } = turnsOn("KI31Pflanze 21Wasser 2Basis");
    expect(at(0)).toEqual(cells("b1-", "a", 1, 2, 3, 4, 5));
    expect(facts).toContain("step 1");
  });

  test("regroup moves the two least useful units to other lanes, also where that does harm", () => {
    const position = "KI21Wasser KI31Feuer 21Feuer 31Pflanze 41Pflanze 42Wasser 43Pflanze";
    for (const turn of turnsOn(position).turns) expect(turn).toHaveLength(3);
    for (const turn of turnsOn(position, { skipBadSteps: true }).turns) expect(turn).toHaveLength(1);
  });

  test("a bad step that is skipped doesn't fall to its else", () => {
    const steps = [{ from: "any", jump: "other", else: { from: "any", jump: "same" } }];
    expect(
      turnsOn("KI21Wasser 21Feuer 31Pflanze 41Pflanze", { ...only(steps), skipBadSteps: true })
        .at(0)
        .join(),
    ).not.toContain("a1-");
  });

  test("spare picks only a unit that its lane can do without", () => {
    const options = only([{ from: "any", unit: "spare", convert: true }]);
    expect(
      turnsOn("KI21Wasser KI31Feuer KI32Feuer", options)
        .at(0)
        .map((move) => move[0]),
    ).toEqual(["b", "b", "b", "b"]);
  });

  test("untouched leaves out the lanes that a unit has left or entered", () => {
    for (const [first, second] of turnsOn(
      "KI21Feuer KI22Feuer KI31Feuer KI41Feuer",
      only([{ from: "untouched", jump: "other" }]),
    ).turns) {
      expect([first[0], first[3]]).not.toContain(second[0]);
    }
  });

  test("a step that the turn can't pay for is left out", () => {
    for (const turn of turnsOn("KI21Feuer KI31Feuer", {}, { jumpCost: 2 }).turns) expect(turn).toHaveLength(2);
  });

  test("weights of any finite size keep their order", () => {
    const position = "KI21Feuer KI31Wasser 21Wasser 41Feuer KI2Basis 4Basis";
    const scaled = (by) => turnsOn(position, { weights: { bonus: 3 * by, block: 2 * by, counter: by } }).at(0);
    expect(scaled(2 ** 1022)).toEqual(scaled(1));
  });
});

const laneSet = fc.constantFrom("any", "held", "not-held", "threatened", "not-threatened", "untouched");
const plainStep = fc.record({
  from: laneSet,
  unit: fc.constantFrom("least-useful", "spare", "any"),
  jump: fc.oneof(laneSet, fc.constantFrom("same", "other")),
  convert: fc.boolean(),
});
const anyProcedure = fc.record({
  steps: fc.array(
    fc.tuple(plainStep, fc.option(plainStep, { nil: undefined })).map(([step, other]) => ({ ...step, else: other })),
    { maxLength: 2 },
  ),
  deploy: laneSet,
});
const anyWeights = fc.record(
  Object.fromEntries(["bonus", "block", "counter", "margin"].map((name) => [name, fc.constantFrom(1, 0, 0.5, 3, 100)])),
);

test("the first moves of any procedure, and of greedy, are exactly those of the plain rules", THOROUGH, () => {
  fc.assert(
    fc.property(
      anyRules,
      anyProcedure,
      anyWeights,
      fc.boolean(),
      fc.nat(),
      (written, procedure, weights, skipBadSteps, seed) => {
        const rules = lanes.rules.parse({ ...written, actionPoints: Math.min(written.actionPoints, 2) });
        const rng = new Stream(seed);
        const state = lanes.start(rules);
        for (const turns = 6 + rng.int(2 * rules.rounds - 6); state.turns < turns;) state.play(state.randomMove(rng));
        const procedures = Object.fromEntries(
          ["hold-one", "hold-two", "defend-one", "regroup"].map((name) => [name, procedure]),
        );
        for (const [type, options] of [
          ["documented", { weights, skipBadSteps, procedures }],
          ["greedy", { weights }],
        ]) {
          const found = everyDraw((draws) =>
            state.formatMove(sit(options, rules, state.toMove, undefined, type).choose(state, draws)),
          );
          expect(new Set(found)).toEqual(
            new Set(firstMoves(state.view(state.toMove), { type, ...options }, procedure)),
          );
        }
      },
    ),
    { numRuns: 250 },
  );
});

describe("the opening", () => {
  /** The AI's three turns, against an opponent that stays out of its way. */
  function opening(options, written, seed) {
    const rules = lanes.rules.parse({ ...written, firstBattleRound: 4, turnOrder: "fixed" });
    const state = lanes.start(rules);
    const agent = sit(options, rules);
    const rng = new Stream(seed);
    const turns = [1, 2, 3].map(() => {
      const moves = playTurn(state, agent, rng);
      state.play(state.legalMoves()[0]);
      return { moves, units: state.units(0) };
    });
    return { rules, turns };
  }

  test("the fixed one is the documented line", () => {
    expect(opening({ opening: "fixed" }, {}, 1).turns.map(({ moves }) => moves)).toEqual([
      ["fire@a2"],
      ["a2=water", "fire@b2"],
      ["plant@a4"],
    ]);
  });

  test("it keeps its promises under any rules", () => {
    fc.assert(
      fc.property(anyRules, fc.nat(), (written, seed) => {
        const { rules, turns } = opening({}, written, seed);
        const [[first], two, three] = turns.map(({ units }) => units);
        const distinct = (units, key) => new Set(units.map((unit) => unit[key])).size;
        expect(first.cell).toBe(rules.frontCell);
        expect(distinct(two, "lane")).toBe(2);
        expect(distinct(two, "cell")).toBe(1);
        expect(distinct(two, "type")).toBe(2);
        expect(three.every(({ cell }) => cell === rules.frontCell || cell === rules.reserveCell)).toBe(true);
        expect(three.length).toBe(3);
        expect(distinct(three, "lane")).toBe(2);
        if (Object.keys(rules.units).length > 2) expect(distinct(three, "type")).toBe(3);
      }),
      { numRuns: 300 },
    );
  });

  test("its choices have the documented chances", () => {
    const games = Array.from({ length: 3000 }, (_, seed) => opening({ retreatChance: 0.25 }, {}, seed).turns);
    const share = (holds) => games.filter(holds).length / games.length;
    expect(share(([, second]) => second.moves.length === 3)).toBeCloseTo(0.25, 1);
    expect(share(([, , third]) => third.moves.length === 1)).toBeCloseTo(1 / 9, 1);
    expect(new Set(games.map(([first]) => first.moves[0])).size).toBe(9);
  });

  test("on a grid that the script didn't leave, it plays as greedy", () => {
    const state = after("lanes", "fire@a1 water@a1");
    const moves = (type) => new Set(everyDraw((rng) => sit({}, state.rules, 0, undefined, type).choose(state, rng)));
    expect(moves("documented")).toEqual(moves("greedy"));
  });
});

test("under simultaneous, seat 2's view and choice don't depend on seat 1's hidden turn", () => {
  const types = ["documented", "greedy"];
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 0, max: 7 }), (seed, rounds) => {
      const rng = new Stream(seed);
      const state = after("lanes", "");
      while (state.turns < 2 * rounds) state.play(state.randomMove(rng));
      const seen = [1, 2].map(() => {
        const next = state.clone();
        playTurn(next, { choose: (view) => view.randomMove(rng) }, rng);
        // The built-in agents are given the real state, so that is what they are asked with here.
        const choices = types.map((type) => sit({}, next.rules, 1, undefined, type).choose(next, new Stream(seed)));
        const view = next.view(1);
        return {
          choices,
          whole: JSON.stringify(view),
          key: next.infoKey(1),
          scan: next.scan(1),
          later: String(wander(view, 6, new Stream(1))),
        };
      });
      expect(seen[0]).toEqual(seen[1]);
    }),
  );
});
