// Pairs of games with a known true score, for testing the statistics and for measuring their error rates.
import { Stream } from "../../src/contract/rng.js";
import { scoreAt } from "../../src/stats/elo.js";
import { balanceJudge } from "../../src/studies/gate/balance-check.js";
import { looks } from "../../src/studies/gate/check.js";
import { baselineJudge, rangeJudge, sprtJudge } from "../../src/studies/gate/judges.js";

/** With a positive `correlation`, that share of pairs has one result twice; with a negative one, opposite luck. */
export function pairSource(score, draws, correlation, rng) {
  const result = (luck) => (luck < score - draws / 2 ? 2 : luck < score + draws / 2 ? 1 : 0);
  return () => {
    const luck = rng.next();
    const second = rng.next() >= Math.abs(correlation) ? rng.next() : correlation > 0 ? luck : 1 - luck;
    return 3 * result(luck) + result(second);
  };
}

export function drawPairs(source, count, tally = { swapSeats: true, pairs: Array(9).fill(0) }) {
  for (let i = 0; i < count; i++) tally.pairs[source()]++;
  return tally;
}

/** Shows a judge more and more pairs, as the gate does. */
export function decide(judge, sources, maxPairs) {
  const tallies = sources.map((source) => drawPairs(source, 0));
  let done = 0;
  let verdict = "undecided";
  for (const pairs of looks(maxPairs)) {
    sources.forEach((source, i) => drawPairs(source, pairs - done, tallies[i]));
    done = pairs;
    if ((verdict = judge(tallies).verdict) !== "undecided") break;
  }
  return { verdict, games: 2 * done * sources.length };
}

export const KINDS_OF_PAIRS = {
  independent: { draws: 0.05, correlation: 0 },
  "many draws": { draws: 0.5, correlation: 0 },
  correlated: { draws: 0.05, correlation: 0.7 },
  "anti-correlated": { draws: 0.05, correlation: -0.7 },
};

const rates = { alpha: 0.05, beta: 0.05 };

/** Each check type at a bound of what it should tell apart, and the verdict that would be wrong there. */
export function gateCases(width, maxPairs) {
  const one = (judge, source) => decide(([tally]) => judge(tally), [source], maxPairs);
  const sprt = (elo) => (source) => one(sprtJudge({ elo0: -width, elo1: 0, ...rates }), source(scoreAt(elo)));
  const baseline = (elo) => (source) =>
    one(
      baselineJudge(drawPairs(source(scoreAt(35)), maxPairs), { tolerance: width, ...rates }),
      source(scoreAt(35 + elo)),
    );
  const range = (source) => one(rangeJudge({ column: "score", min: 0.6, alpha: 0.05 }), source(0.6));
  const judge = balanceJudge({ useless: 0.45, dominant: 150, alpha: 0.05 });
  const balance = (source) =>
    decide(
      (tallies) => judge(tallies.map((tally, i) => ({ feature: `unit:${i}`, tally }))),
      [0.45, 0.35, 0.35].map(source),
      maxPairs,
    );
  return [
    { name: "sprt at elo0 passes", wrong: "pass", play: sprt(-width) },
    { name: "sprt at elo1 fails", wrong: "fail", play: sprt(0) },
    { name: "baseline weaker by the tolerance passes", wrong: "pass", play: baseline(-width) },
    { name: "baseline as strong as stored fails", wrong: "fail", play: baseline(0) },
    { name: "range on its limit passes", wrong: "pass", play: range },
    { name: "range on its limit fails", wrong: "fail", play: range },
    { name: "balance on its limit fails", wrong: "fail", play: balance },
  ];
}

export function errorRate({ wrong, play }, { draws, correlation }, trials) {
  const rng = new Stream(7);
  const source = (score) => pairSource(score, draws, correlation, rng);
  return Array.from({ length: trials }, () => play(source)).filter(({ verdict }) => verdict === wrong).length / trials;
}
