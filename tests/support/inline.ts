import { matchSpecOf } from "../../src/config/match-specs.js";
import { loadPlan } from "../../src/config/load.js";
import { readMove } from "../../src/contract/notation.js";
import { builtInGames } from "../../src/games/registry.js";
import { createHeartbeat } from "../../src/match/heartbeat.js";
import { playBatch } from "../../src/runner/batch.js";
import { matchOf } from "../../src/runner/prepare.js";

/** A match between two agents, each a type or a whole spec, to play on this thread. */
export async function matchBetween(game, agent, opponent, { selfPlay, ...config } = {}) {
  const [a, b] = [agent, opponent].map((each) => (typeof each === "string" ? { type: each } : each));
  const plan = await loadPlan({ game, agents: { a, b }, ...config });
  const spec = matchSpecOf(plan, plan.config, selfPlay ? ["a", "a"] : ["a", "b"]);
  return { spec, match: await matchOf(spec, plan.catalog) };
}

export async function playPairs({ spec, match }, from, to, extras = {}) {
  const result = await playBatch(match, { spec, variant: "default", from, to, ...extras }, createHeartbeat());
  if (result.fault) throw new Error(result.fault.message);
  return result;
}

export async function tallyOf(game, agent, opponent, games, rest) {
  return (await playPairs(await matchBetween(game, agent, opponent, rest), 0, games / 2)).tally;
}

/** The state after these moves, which are separated by spaces. */
export function after(name, moves, rules = {}) {
  const game = builtInGames.get(name);
  const state = game.start(game.rules.parse(rules));
  for (const text of moves.split(" ").filter(Boolean)) {
    const read = readMove(state, text);
    if ("why" in read) throw new Error(`${text}: ${read.why}`);
    state.play(read.move);
  }
  return state;
}

export const legalTexts = (state) =>
  state
    .legalMoves()
    .map((move) => state.formatMove(move))
    .sort();

/** Plays up to this many random moves, and stops before one that would end the game. */
export function wander(start, moves, rng) {
  let state = start;
  for (let i = 0; i < moves; i++) {
    const next = state.clone();
    next.play(rng.pick(next.legalMoves()));
    if (next.outcome) break;
    state = next;
  }
  return state;
}

export const traced = async (duel, index = 0) =>
  (await playPairs(duel, 0, 2, { examination: { kind: "trace", index } })).transcript;
