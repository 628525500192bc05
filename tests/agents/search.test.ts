import { describe, expect, test } from "vitest";
import { Search } from "../../src/agents/deepening.js";
import { WIN } from "../../src/agents/evaluation.js";
import { mcts } from "../../src/agents/mcts.js";
import { Stream } from "../../src/contract/rng.js";
import { lanes } from "../../src/games/lanes/game.js";
import { mill } from "../../src/games/mill/game.js";
import { estimate } from "../../src/runner/tally/figures.js";
import { after, matchBetween, playPairs, traced, tallyOf, wander } from "../support/inline.js";
import { MILL_VARIANTS } from "../support/mill-rules.js";
import { THOROUGH } from "../support/tags.js";

function minimax(state, seat, weights, depth, ply = 0) {
  if (state.outcome) return state.outcome.winner === null ? 0 : (state.outcome.winner === seat ? 1 : -1) * (WIN - ply);
  if (ply === depth) return state.evaluate(seat, weights);
  const values = state.legalMoves().map((move) => minimax(played(state, move), seat, weights, depth, ply + 1));
  return state.toMove === seat ? Math.max(...values) : Math.min(...values);
}

function played(state, move) {
  const next = state.clone();
  next.play(move);
  return next;
}

function expectMinimax(state, weights, depth) {
  const found = new Search(state.toMove, weights).run(state, depth, Infinity);
  // It stops deepening at a forced move or a decided game.
  const values = new Map(
    state.legalMoves().map((move) => [move, minimax(played(state, move), state.toMove, weights, found.depth, 1)]),
  );
  const best = Math.max(...values.values());
  expect(found.moves[0].value).toBeCloseTo(best, 9);
  expect(new Set(found.moves.slice(0, found.ties).map(({ move }) => move))).toEqual(
    new Set([...values.keys()].filter((move) => values.get(move) >= best - 1e-9)),
  );
  return found.depth;
}

describe("alphabeta finds the value and all the best moves of plain minimax", () => {
  test.each(MILL_VARIANTS)("in Mill under %j", (rules) => {
    const rng = new Stream(11);
    const depths = Array.from({ length: 16 }, () => {
      const state = wander(after("mill", "", rules), 6 + rng.int(60), rng);
      const width = Math.max(state.legalMoves().length, played(state, state.legalMoves()[0]).legalMoves().length);
      return expectMinimax(state, mill.weights, width > 20 ? 3 : width > 9 ? 4 : 5);
    });
    expect(Math.max(...depths)).toBeGreaterThan(2);
  });

  test("in Lanes with open turns", () => {
    const rules = { turnOrder: "alternating", lanes: 2, cells: 3, frontCell: 1, reserveCell: 3, rounds: 5 };
    for (let seed = 0; seed < 12; seed++)
      expectMinimax(wander(after("lanes", "", rules), seed, new Stream(seed)), lanes.weights, 3);
  });
});

test("a node budget bounds the search", () => {
  const { nodes, depth } = new Search(0, mill.weights).run(after("mill", ""), 64, 3000);
  expect(nodes).toBeLessThan(3200);
  expect(depth).toBeGreaterThan(2);
});

const figure = async (column, ...args) => estimate(await tallyOf(...args), column).value;

// The gates in configs/ guard the other pairings.
test.each([
  ["mill", { type: "alphabeta", depth: 4 }, "random", 100, 0.99],

  ["mill", { type: "mcts", iterations: 1000 }, "random", 20, 0.95],
  ["lanes", "mcts", "greedy", 60, 0.95],
])("%s: %j beats %s", THOROUGH, async (game, agent, opponent, games, least) => {
  expect(await figure("score", game, agent, opponent, games)).toBeGreaterThanOrEqual(least);
});

test.each([
  ["mill", { type: "alphabeta", depth: 3 }, { type: "alphabeta", depth: 1 }],
  ["mill", { type: "mcts", iterations: 300 }, { type: "mcts", iterations: 30 }],
  ["lanes", { type: "mcts", iterations: 200 }, { type: "mcts", iterations: 30 }],
])("%s: %j beats a smaller budget", async (game, agent, opponent) => {
  expect(await figure("score", game, agent, opponent, 40)).toBeGreaterThan(0.7);
});

test("the exploiter needs the right model", THOROUGH, async () => {
  const margin = (type) => figure("margin_mean", "lanes", { type: "exploiter", model: { type } }, "documented", 200);
  expect(await margin("documented")).toBeGreaterThan(16);
  expect(await margin("random")).toBeLessThan(11);
});

test.each(["mcts", "exploiter"])("%s's first turn in seat 2 is the same whatever seat 1 has hidden", async (type) => {
  const turnAgainst = async (opening) => {
    const transcript = await traced(await matchBetween("lanes", { type: "documented", opening }, type));
    return transcript.steps.slice(0, 2).map(({ move }) => move);
  };
  const turns = await Promise.all(["fixed", "random", "greedy"].map(turnAgainst));
  expect(new Set(turns.map(([hidden]) => hidden)).size).toBeGreaterThan(1);
  expect(new Set(turns.map(([, own]) => own)).size).toBe(1);
});

test("mcts doesn't assume that a hidden opponent can see its move", () => {
  // Hiding wins two times in three, but would always lose if the seeker could look. Staying is a draw.
  const state = (moves) => ({
    get toMove() {
      return moves.length;
    },
    get outcome() {
      return moves[0] === "stay"
        ? { winner: null }
        : moves.length < 2
          ? undefined
          : { winner: Number(moves[0] === moves[1]) };
    },
    legalMoves: () => (moves.length === 0 ? ["stay", "a", "b", "c", "d"] : ["a", "b", "c", "d"]),
    play: (move) => moves.push(move),
    clone: () => state([...moves]),
    view: () => state([...moves]),
    infoKey: (seat) => `${seat}`,
  });
  const game = { name: "hide", start: () => state([]) };
  const agent = mcts(game).create({ iterations: 2000, exploration: 0.7, playouts: "guided" }, { rules: {}, seats: 2 });
  for (let seed = 0; seed < 10; seed++) expect(agent.choose(state([]), new Stream(seed))).not.toBe("stay");
});

describe("handicaps", () => {
  const movesOf = async (game, agent, rules) => {
    const duel = await matchBetween(game, agent, "random", { swapSeats: false, rules });
    const games = [];
    for (const index of [0, 1, 2, 3]) games.push(await traced(duel, index));
    return games.flatMap(({ steps }) => {
      return steps
        .map(({ move, seat }, i) => ({
          move,
          seat,
          before: steps
            .slice(0, i)
            .map((step) => step.move)
            .join(" "),
        }))
        .filter(({ seat }) => seat === 0);
    });
  };

  test.each(["random", "greedy", "documented", "mcts", "exploiter", "alphabeta"])(
    "%s does without a type and without jumps, mistakes included",
    async (type) => {
      const moves = await movesOf(
        "lanes",
        { type, without: ["unit:fire", "jump"], mistakeRate: 0.2 },
        { turnOrder: "alternating" },
      );
      expect(moves.map(({ move }) => move).join(" ")).not.toMatch(/fire|-/);
    },
  );

  test.each(["greedy", "documented", "mcts", "exploiter"])(
    "%s uses a forbidden type only when nothing else is left",
    async (type) => {
      for (const { move, before } of await movesOf("lanes", {
        type,
        without: ["unit:fire", "unit:water", "unit:plant"],
      })) {
        const state = after("lanes", before);
        expect(move.includes("-")).toBe(state.actionPoints > 0 && state.units(0).length > 0);
      }
    },
  );

  test("without flying, it flies only when it can't slide", async () => {
    for (const { move, before } of await movesOf("mill", { type: "random", without: ["flying"] }, { stones: 3 })) {
      const state = after("mill", before, { stones: 3 });
      const kinds = state.legalMoves().map((legal) => state.describeMove(legal).kind);
      expect(state.describeMove(state.parseMove(move)).kind === "fly" && kinds.includes("slide")).toBe(false);
    }
  });

  test("more mistakes score less, down to random play", async () => {
    const scores = await Promise.all(
      [0, 0.3, 1].map((mistakeRate) => figure("score", "lanes", { type: "greedy", mistakeRate }, "random", 4000)),
    );
    expect(scores[0]).toBeGreaterThan(scores[1] + 0.01);
    expect(scores[2]).toBeCloseTo(0.5, 1);
  });
});

test.each(["random", "greedy", "documented"].flatMap((type) => [{ type }, { type, without: ["unit:fire", "jump"] }]))(
  "%j plays the same from the real state as from a checked view",
  async (agent) => {
    const duel = await matchBetween("lanes", agent, "documented", { randomOpening: 1 });
    const checked = {
      ...duel,
      match: { ...duel.match, players: duel.match.players.map((player) => ({ ...player, direct: false })) },
    };
    expect(duel.match.players[0].direct).toBe(true);
    expect((await playPairs(checked, 0, 100)).tally).toEqual((await playPairs(duel, 0, 100)).tally);
  },
);
