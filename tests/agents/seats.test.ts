import { describe, expect, test } from "vitest";
import { alphabeta } from "../../src/agents/alphabeta.js";
import { greedy } from "../../src/agents/greedy.js";
import { mcts } from "../../src/agents/mcts.js";
import { Stream } from "../../src/contract/rng.js";
import { rateOf } from "../../src/runner/tally/figures.js";
import { Project } from "../support/command.js";
import { matchBetween, traced, tallyOf } from "../support/inline.js";
import { sticks } from "../support/sticks.js";

/** A game from its tree. A node is an outcome, or has `toMove`, its `moves`, and maybe a `value` for each seat. */
function stateAt(node) {
  return {
    node,
    get toMove() {
      return this.node.toMove;
    },
    get outcome() {
      return this.node.moves ? undefined : this.node;
    },
    legalMoves() {
      return Object.keys(this.node.moves);
    },
    play(move) {
      this.node = this.node.moves[move];
    },
    clone() {
      return stateAt(this.node);
    },
    evaluate(seat) {
      return this.node.value?.[seat] ?? 0;
    },
  };
}

const turn = (toMove, moves, value) => ({ toMove, moves, value });
const luck = (...nodes) => turn("chance", { ...nodes });
const scored = (...scores) => ({ scores });

function choice(kind, seats, tree, { options = {}, search, seed = 1 } = {}) {
  const type = kind({ name: "tree", seats, search, start: () => stateAt(tree) });
  const lines = [];
  const context = { rules: {}, seat: tree.toMove, seats, explain: (line) => lines.push(line) };
  const move = type.create(type.options.parse(options), context).choose(stateAt(tree), new Stream(seed));
  return { move, said: lines.join("\n") };
}

/** The different moves that it makes on ten seeds. */
const choices = (kind, seats, tree, more) => [
  ...new Set(Array.from({ length: 10 }, (_, seed) => choice(kind, seats, tree, { ...more, seed }).move)),
];

describe("mcts alone", () => {
  const SCALES = [
    [1, 0],
    [1e-9, 0],
    [1e9, 0],
    [1, -1000],
    [0.001, 1e9],
  ];

  test.each(SCALES)("takes the best mean of scores times %d plus %d", (scale, shift) => {
    const end = (score) => scored(scale * score + shift);
    const tree = turn(0, { safe: end(3), often: luck(end(4), end(4), end(0)), best: luck(end(20), end(0), end(0)) });
    expect(choices(mcts, 1, tree)).toEqual(["best"]);
  });

  test.each(SCALES)("finds the one good line among scores times %d plus %d", (scale, shift) => {
    const end = (score) => scored(scale * score + shift);
    const narrow = turn(0, { a: end(0), b: end(0), c: turn(0, { a: end(0), b: end(10) }) });
    expect(choices(mcts, 1, turn(0, { wide: turn(0, { a: end(5), b: end(6) }), narrow }))).toEqual(["narrow"]);
  });

  test("gives its reasons in scores", () => {
    expect(choice(mcts, 1, turn(0, { a: scored(700), b: scored(900) })).said).toMatch(/\* b .* mean score 900\n/);
  });

  test("prefers any score to a lost game", () => {
    expect(choices(mcts, 1, turn(0, { lose: { winner: null }, pay: scored(-50) }))).toEqual(["pay"]);
  });

  test("proves a win", () => {
    const lost = { winner: null };
    const tree = turn(0, { gamble: luck({ winner: 0 }, lost), sure: turn(0, { a: lost, b: lost, c: { winner: 0 } }) });
    expect(choice(mcts, 1, tree).said).toContain("* sure  wins by move 2");
  });

  test("takes a small chance over a sure loss", () => {
    const lost = { winner: null };
    const tree = turn(0, { resign: lost, hope: luck({ winner: 0 }, ...Array(50).fill(lost)) });
    expect(choices(mcts, 1, tree)).toEqual(["hope"]);
  });

  test("follows the game's own playout", () => {
    const tree = turn(0, { a: turn(0, { on: scored(0) }, [0.2]), b: turn(0, { on: scored(0) }, [0.8]) });
    const search = { settled: () => true, playout: (state) => state.evaluate(0) };
    expect(choices(mcts, 1, tree, { search })).toEqual(["b"]);
  });
});

describe("mcts among three or more", () => {
  test("expects each seat to play for itself", () => {
    // Seat 3 could put seat 2 last, but only by giving up its own first place.
    const trust = turn(2, { own: scored(0, 1, 2), spite: scored(2, 0, 1) });
    const fear = turn(0, { own: scored(2, 0, 1), gift: scored(0, 2, 1) });
    expect(choices(mcts, 3, turn(1, { trust, fear }))).toEqual(["trust"]);
  });

  test("plays for second place where another seat wins anyway", () => {
    const tree = turn(7, { last: scored(9, 2, 2, 2, 2, 2, 2, 1), second: scored(9, 2, 2, 2, 2, 2, 2, 3) });
    expect(choices(mcts, 8, tree)).toEqual(["second"]);
  });

  test("counts on no win that another seat may hand to a third", () => {
    const kingmaker = turn(1, { you: scored(2, 0, 1), them: scored(0, 1, 2) });
    expect(choices(mcts, 3, turn(0, { kingmaker, second: scored(1, 2, 0) }))).toEqual(["second"]);
  });

  test("proves a win that needs no other seat", () => {
    const tree = turn(2, { no: { winner: 1 }, yes: turn(2, { no: { winner: 0 }, yes: { winner: 2 } }) });
    expect(choice(mcts, 3, tree).said).toContain("* yes  wins by move 2");
  });

  test("leaves aside a playout that knows only the first seat's prospects", () => {
    const tree = turn(2, { a: scored(0, 2, 1), b: scored(1, 0, 2), c: luck(scored(0, 2, 1)) });
    const search = { playout: () => expect.unreachable() };
    expect(choices(mcts, 3, tree, { search })).toEqual(["b"]);
  });

  test("with playoutMoves goes by the mover's own evaluation", () => {
    const endless = (value) => {
      const node = turn(0, {}, value);
      node.moves.wait = node;
      return node;
    };
    const tree = turn(2, { hurt: endless([-9, 0, 0]), gain: endless([0, 0, 3]) });
    expect(choices(mcts, 3, tree, { options: { playoutMoves: 1, iterations: 40 } })).toEqual(["gain"]);
  });

  test("names a faulty outcome that it meets", () => {
    expect(() => choice(mcts, 3, turn(0, { a: scored(1, 2), b: scored(1, 2) }))).toThrow("must be a list of 3");
  });
});

describe.each([
  ["greedy", greedy],
  ["alphabeta", alphabeta],
  ["mcts", mcts],
])("with two seats and scores, %s", (_, kind) => {
  test("takes the lead, and not the higher score", () => {
    const tree = turn(1, { rich: scored(90, 80), level: scored(5, 5), ahead: scored(-2, -1) });
    expect(choices(kind, 2, tree)).toEqual(["ahead"]);
  });

  test("takes a draw over a loss", () => {
    expect(choices(kind, 2, turn(0, { behind: scored(8, 9), level: scored(0, 0) }))).toEqual(["level"]);
  });
});

test("alphabeta reads its chances from scores", () => {
  const tree = turn(0, { gamble: luck(scored(2, 1), scored(2, 1), scored(2, 1), scored(0, 1)), level: scored(1, 1) });
  expect(choice(alphabeta, 2, tree).said).toContain("75% to win and 25% to lose");
});

test("alphabeta says that it needs two seats", async () => {
  const project = new Project({ "c.json": sticks(4, { agents: { deep: { type: "alphabeta" } } }) });
  expect(await project.refuses("run c.json")).toMatch(/agents\.deep\.type: alphabeta needs two seats, .* have 4/);
});

describe("greedy", () => {
  test("takes the better of two places", () => {
    const tree = turn(3, { third: scored(9, 8, 1, 2), last: scored(9, 8, 7, 6) });
    expect(choices(greedy, 4, tree)).toEqual(["third"]);
  });

  test("names that place", () => {
    expect(choice(greedy, 4, turn(3, { third: scored(9, 8, 1, 2) })).said).toContain("ends the game, in place 3 of 4");
  });

  test("alone, plays on rather than lose", () => {
    expect(choices(greedy, 1, turn(0, { resign: { winner: null }, on: turn(0, {}, [-5]) }))).toEqual(["on"]);
  });

  test("alone, weighs a score against the evaluations", () => {
    expect(choices(greedy, 1, turn(0, { low: scored(3), on: turn(0, {}, [5]), high: scored(7) }))).toEqual(["high"]);
  });
});

test.each([1, 2, 4, 8])("with %i seats, mcts clearly beats random at sticks", async (players) => {
  const { game, rules } = sticks(players);
  const tally = await tallyOf(game, { type: "mcts", iterations: 60 }, "random", 120, { rules });
  expect(rateOf(tally, "score").low).toBeGreaterThan(0.6);
});

test("alone, a script plays a move a turn", async () => {
  const { game, rules } = sticks(1);
  const script = { type: "script", turns: ["roll", "stop"] };
  const { steps } = await traced(await matchBetween(game, script, "random", { rules }));
  expect(steps.filter(({ seat }) => seat === 0).map(({ move }) => move)).toEqual(["roll", "stop"]);
});

test("a script begins its list anew in each of its seats", async () => {
  const { game, rules } = sticks(4);
  const script = { type: "script", turns: ["roll stop"] };
  const { steps } = await traced(await matchBetween(game, script, script, { rules }));
  expect(steps.filter(({ seat }) => seat !== "chance").map(({ seat, move }) => `${seat} ${move}`)).toEqual(
    [0, 1, 2, 3].flatMap((seat) => [`${seat} roll`, `${seat} stop`]),
  );
});
