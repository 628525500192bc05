import { sprtJudge } from "../../src/studies/gate/judges.js";
import { describe, expect, test } from "vitest";
import { rateOfCase, VERDICT_CASES } from "../support/shared-luck.js";
import { decide, errorRate, gateCases, KINDS_OF_PAIRS } from "../support/simulated.js";
import { THOROUGH } from "../support/tags.js";

const TRIALS = 600;
// A method that errs in 5% of trials stays within this 997 times in 1,000, and one that errs in 10% twice in 100.
const NOISE = 0.025;

// Wide bounds keep this quick; the benchmark measures the default ones.
describe.each(Object.entries(KINDS_OF_PAIRS))("with %s pairs, it is rare that", (_, kind) => {
  test.each(gateCases(40, 1500))("$name", THOROUGH, (gateCase) => {
    expect(errorRate(gateCase, kind, TRIALS)).toBeLessThan(0.05 + NOISE);
  });
});

test("a test that is set to err twice as often fails that bound", () => {
  const judge = sprtJudge({ elo0: -40, elo1: 0, alpha: 0.13, beta: 0.13 });
  const play = (source) => decide(([tally]) => judge(tally), [source(0.5)], 1500);
  const rate = errorRate({ wrong: "fail", play }, KINDS_OF_PAIRS.independent, TRIALS);
  expect(rate).toBeCloseTo(0.1, 1);
  expect(rate).toBeGreaterThan(0.05 + NOISE);
});

test.each(VERDICT_CASES)("on shared luck, $name as often as it should", THOROUGH, (verdictCase) => {
  const [least, most] = verdictCase.within;
  const rate = rateOfCase(verdictCase, 0.8, TRIALS, 11);
  expect(rate).toBeGreaterThan(least - NOISE);
  expect(rate).toBeLessThan(most + NOISE);
});
