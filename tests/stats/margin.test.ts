import { describe, expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { firstSeatLead, spreadOf } from "../../src/runner/tally/margin.js";
import { judgedBy, judgedScore } from "../../src/runner/tally/measure.js";
import { EMPTY_TALLY } from "../../src/runner/tally/tally.js";
import { SeriesBuilder } from "../../src/stats/series.js";
import { normalBelow } from "../../src/stats/significance.js";

const TRIALS = 1500;

/** The agent's margin is `draw()`, and seat 1 adds `edge` to it. */
function tallyOf(pairs, draw, edge = 0) {
  const margin = new SeriesBuilder();
  let swing = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const first = draw() + edge;
    const second = draw() - edge;
    margin.addPair(first, second);
    swing += 1000 * (first - second);
  }
  const counts = EMPTY_TALLY.pairs.with(4, pairs);
  return { ...EMPTY_TALLY, pairs: counts, series: { margin: margin.build() }, margins: { swing }, stakes: "coins" };
}

/** A one-in-six shot at 12 coins, less a stake. */
const shot = (rng, stake) => () => (rng.int(6) === 0 ? 12 : 0) - stake;
const SPREAD = Math.sqrt(20);

function coverage(intervalOf, truth) {
  const rng = new Stream(7);
  const intervals = Array.from({ length: TRIALS }, () => intervalOf(rng));
  return intervals.filter(({ low, high }) => low <= truth && truth <= high).length / TRIALS;
}

describe("on a skewed margin, about 95% of intervals cover", () => {
  test.each([
    ["the judged score of a placebo", 2, 0],
    ["the judged score of a shot that pays", 1, 0],
    ["the judged score of one that doesn't", 4, 0],
    ["the same where the seat decides", 4, 15],
  ])("%s", (_, stake, edge) => {
    const truth = normalBelow((2 - stake) / SPREAD);
    const covered = coverage((rng) => judgedScore(tallyOf(500, shot(rng, stake), edge)), truth);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.975);
  });

  test("the lead of seat 1", () => {
    const covered = coverage((rng) => firstSeatLead(tallyOf(500, shot(rng, 1), 3)), 3);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.975);
  });
});

describe("the spread", () => {
  const tally = tallyOf(20_000, shot(new Stream(1), 1), 15);

  test("leaves out what the seat adds", () => expect(spreadOf(tally)).toBeCloseTo(SPREAD, 1));

  test("does so for a tally of the first releases too", () =>
    expect(spreadOf({ ...tally, margins: undefined })).toBeCloseTo(SPREAD, 1));

  test("turns a limit in score into the lead that is worth as much", () =>
    expect(judgedBy([tally]).limit(normalBelow(1) - 0.5)).toBeCloseTo(spreadOf(tally), 6));
});

test("a margin that never strays still has a judged score", () =>
  expect(judgedScore(tallyOf(100, () => 2)).low).toBeGreaterThan(0.5));
