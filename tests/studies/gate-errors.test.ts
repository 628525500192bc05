import { describe, expect, test } from "vitest";
import { errorRate, gateCases, KINDS_OF_PAIRS } from "../support/simulated.js";

const TRIALS = 600;

// Wide bounds keep this quick; the benchmark measures the default ones, over more trials.
describe.each(Object.entries(KINDS_OF_PAIRS))("with %s pairs, it is rare that", (_, kind) => {
  test.each(gateCases(30, 2500))("$name", (gateCase) => {
    expect(errorRate(gateCase, kind, TRIALS)).toBeLessThan(0.05 + 2 * Math.sqrt((0.05 * 0.95) / TRIALS));
  });
});
