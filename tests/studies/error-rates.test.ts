import { describe, expect, test } from "vitest";
import { rateOfCase, VERDICT_CASES } from "../support/shared-luck.js";
import { errorRate, gateCases, KINDS_OF_PAIRS } from "../support/simulated.js";
import { THOROUGH } from "../support/tags.js";

const TRIALS = 100;

// Wide bounds keep this quick; the benchmark measures the default ones, over more trials.
describe.each(Object.entries(KINDS_OF_PAIRS))("with %s pairs, it is rare that", (_, kind) => {
  test.each(gateCases(40, 1500))("$name", THOROUGH, (gateCase) => {
    expect(errorRate(gateCase, kind, TRIALS)).toBeLessThan(0.05 + 2 * Math.sqrt((0.05 * 0.95) / TRIALS));
  });
});

test.each(VERDICT_CASES)("on shared luck, $name as often as it should", THOROUGH, (verdictCase) => {
  const trials = 60;
  const [least, most] = verdictCase.within;
  const noise = 2 * Math.sqrt((0.05 * 0.95) / trials);
  const rate = rateOfCase(verdictCase, 0.8, trials, 11);
  expect([rate >= least - noise, rate <= most + noise], String(rate)).toEqual([true, true]);
});
