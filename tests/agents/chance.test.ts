import { expect, test } from "vitest";
import { alphabeta } from "../../src/agents/alphabeta.js";
import { mcts } from "../../src/agents/mcts.js";
import { Stream } from "../../src/contract/rng.js";

/** A race to 30: a step gains 3 for sure, and a gamble wins at once with these odds. */
function race(odds, { at = [0, 0], seat = 0, rolling = false, outcome } = {}) {
  return {
    at,
    seat,
    rolling,
    outcome,
    get toMove() {
      return this.rolling ? "chance" : this.seat;
    },
    legalMoves() {
      return this.rolling ? ["hit", "miss"] : ["gamble", "step"];
    },
    chanceWeights: () => odds,
    play(move) {
      if ((this.rolling = move === "gamble")) return;
      if (move === "step") this.at = this.at.with(this.seat, this.at[this.seat] + 3);
      if (move === "hit" || this.at[this.seat] >= 30) this.outcome = { winner: this.seat };
      this.seat = 1 - this.seat;
    },
    clone() {
      return race(odds, this);
    },
    evaluate(seat) {
      return this.at[seat] - this.at[1 - seat];
    },
  };
}

function choice(kind, options, state, seed = 1) {
  const definition = kind({ name: "test", start: () => state });
  const lines = [];
  const context = { rules: {}, seat: 0, seats: 2, explain: (line) => lines.push(line) };
  const move = definition.create(definition.options.parse(options), context).choose(state, new Stream(seed));
  return { move, said: lines.join("\n") };
}

test("alphabeta takes a good gamble and leaves a bad one, and shows a chance as a chance", () => {
  expect(choice(alphabeta, {}, race([1, 99])).move).toBe("step");
  const { move, said } = choice(alphabeta, { depth: 2 }, race([3, 1]));
  expect(move).toBe("gamble");
  expect(said).toEqual(expect.stringContaining("75%"));
  expect(said).not.toMatch(/\d{6}/);
});

/** Seat 1 may win at any time, or wait. Without `canFinish`, the game is endless, and waiting with "g" is worth most. */
function waiting(canFinish, moves = []) {
  return {
    get toMove() {
      return moves.length % 2;
    },
    get outcome() {
      return moves.at(-1) === "finish" ? { winner: 0 } : undefined;
    },
    legalMoves: () => (moves.length % 2 ? ["wait"] : [..."abcdefg", ...(canFinish ? ["finish"] : [])]),
    play: (move) => void moves.push(move),
    clone: () => waiting(canFinish, [...moves]),
    evaluate: (seat) => (moves[0] === "g" ? 1 : -1) * (seat === 0 ? 50 : -50),
  };
}

test("mcts takes a win in one", () => {
  for (let seed = 0; seed < 20; seed++) expect(choice(mcts, {}, waiting(true), seed).move).toBe("finish");
});

test("playoutMoves cuts a playout short, and the evaluation decides", () => {
  expect(choice(mcts, { playoutMoves: 4, playouts: "random" }, waiting(false)).move).toBe("g");
});
