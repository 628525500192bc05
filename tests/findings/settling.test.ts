// "About N games should settle it": on simulated games, how often it does. As with one seed, the first games stay.
import { expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { gamesToClear } from "../../src/engine/evidence.js";
import { EMPTY_TALLY } from "../../src/runner/tally/tally.js";
import { scoreAt } from "../../src/stats/elo.js";
import { judgeOnce } from "../../src/studies/balance/feature-verdicts.js";
import { USUAL_THRESHOLDS } from "../../src/studies/balance/features.js";
import { looks } from "../../src/studies/gate/check.js";
import { rangeJudge, sprtJudge } from "../../src/studies/gate/judges.js";
import { matchupAnswers } from "../../src/studies/run/answers.js";
import { contestAnswer } from "../../src/studies/run/sweep-answers.js";
import { contestsOf } from "../../src/studies/run/sweep.js";
import { drawPairs, pairSource } from "../support/simulated.js";
import { THOROUGH } from "../support/tags.js";

const TRIALS = 150;
const flags = (...words) => words;
const neededBy = ({ sure, next }) => (sure ? undefined : Number(next[1]));

const matchupOf = (tally, variant = "default") => ({
  variant,
  agent: "a",
  opponent: "b",
  distinctGames: 1000,
  tally: { ...EMPTY_TALLY, ...tally },
});

// Each of these gives the games that it advises, or nothing once it is settled.
const duel = ([tally]) => neededBy(matchupAnswers([matchupOf(tally)], flags)[0]);

function sweep(tallies) {
  const variants = tallies.map((_, i) => ({ name: `v${i}`, family: "default", swept: { "agents.a.x": i } }));
  const matchups = tallies.map((tally, i) => matchupOf(tally, `v${i}`));
  return neededBy(contestAnswer(contestsOf({ variants }, matchups)[0], flags));
}

function balance(tallies) {
  const trials = tallies.map((tally, i) => ({ feature: `unit:${i}`, tally }));
  const [{ sure, gapsToBeSure, games }] = judgeOnce(trials, USUAL_THRESHOLDS);
  return sure ? undefined : gamesToClear(gapsToBeSure, games);
}

const check = (judge) => (tallies) => {
  const { verdict, gamesNeeded } = judge(tallies[0]);
  return verdict === "undecided" ? gamesNeeded : undefined;
};
const range = check(rangeJudge({ column: "score", min: 0.5, alpha: 0.05 }));
const sprt = check(sprtJudge({ elo0: -20, elo1: 0, alpha: 0.05, beta: 0.05 }));

const between = (rng, low, high) => low + (high - low) * rng.next();

test.each([
  { name: "a matchup of equals", advise: duel, games: 200, scores: () => [0.5] },
  { name: "a matchup at its hardest", advise: duel, games: 200, scores: () => [0.51] },
  {
    name: "a sweep of nine close settings",
    advise: sweep,
    games: 200,
    scores: (rng) => Array.from({ length: 9 }, () => between(rng, 0.52, 0.6)),
  },
  { name: "a unit type", advise: balance, games: 1000, scores: (rng) => [between(rng, 0.15, 0.4), 0.3, 0.3] },
  { name: "a range check", advise: range, games: 1000, isSequential: true, scores: (rng) => [between(rng, 0.4, 0.6)] },
  { name: "an SPRT at its hardest", advise: sprt, games: 400, isSequential: true, scores: () => [scoreAt(-10)] },
])(
  "the advised games settle $name at least about four times in five",
  THOROUGH,
  ({ advise, games, scores, isSequential }) => {
    const rng = new Stream(5);
    const outcomes = [];
    while (outcomes.length < TRIALS) {
      const sources = scores(rng).map((score) => pairSource(score, 0.05, 0, rng));
      const tallies = sources.map((source) => drawPairs(source, games / 2));
      let needed = advise(tallies);
      if (!Number.isFinite(needed)) continue;
      const last = Math.ceil(needed / 2);
      let done = games / 2;
      for (const pairs of isSequential ? looks(last) : [last]) {
        if (pairs <= done || needed === undefined) continue;
        sources.forEach((source, i) => drawPairs(source, pairs - done, tallies[i]));
        done = pairs;
        needed = advise(tallies);
      }
      outcomes.push(needed === undefined);
    }
    expect(outcomes.filter(Boolean).length / TRIALS).toBeGreaterThan(0.7);
  },
);
