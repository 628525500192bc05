import type { CheckOf } from "../../config/schema/gate.js";
import { collecting } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import type { Interval } from "../../stats/intervals.js";
import { anytimeZ } from "../../stats/significance.js";
import { listOf } from "../../util/text.js";
import { costInElo, excessBounds } from "../balance/excess.js";
import { jobWithout, unitFeatures } from "../balance/features.js";
import { type Context, decide, type Decision, type Judge } from "./check.js";
import { gamesToClear, placeOf } from "./judges.js";

export function balanceJudge(
  features: readonly string[],
  { useless, dominant, alpha }: Pick<CheckOf<"balance">, "useless" | "dominant" | "alpha">,
): Judge<readonly Pick<Tally, "pairs" | "swapSeats">[]> {
  return (tallies) => {
    const games = gamesOf(tallies[0]) * tallies.length;
    // All types' intervals hold together, and so do the bounds that follow from them.
    const scores = tallies.map((tally) => rateOf(tally, "score", anytimeZ(gamesOf(tally) / 2, alpha / tallies.length)));
    const costs = scores.map(costInElo);
    const excesses = costs.map((cost, i) =>
      excessBounds(
        cost,
        costs.filter((_, j) => j !== i),
      ),
    );
    const named = (intervals: readonly Interval[], limit: number, word: string): string[] =>
      features
        .filter((_, i) => placeOf(intervals[i], -Infinity, limit) === "fail")
        .map((feature) => `${feature} is ${word}`);
    const isUsed = scores.every((score) => placeOf(score, -Infinity, useless) === "pass");
    const faults = [...named(scores, useless, "useless"), ...(isUsed ? named(excesses, dominant, "dominant") : [])];
    const isEven = excesses.every((excess) => placeOf(excess, -Infinity, dominant) === "pass");
    const largest = excesses.reduce((a, b) => (b.value > a.value ? b : a));
    const needed = [
      ...scores.map((score) => gamesToClear(score, games, useless)),
      ...excesses.map((excess) => gamesToClear(excess, games, dominant)),
    ];
    return {
      verdict: faults.length > 0 ? "fail" : isUsed && isEven ? "pass" : "undecided",
      estimate: largest,
      statistic: largest,
      upperBound: dominant,
      gamesNeeded: Math.max(...needed),
      note: faults.length > 0 ? listOf(faults) : undefined,
    };
  };
}

export function checkBalance(context: Context, check: CheckOf<"balance">): Promise<Decision> {
  const { plan, variant } = context;
  const features = unitFeatures(plan.game, variant.settings);
  const jobs = features.map((feature) =>
    collecting(jobWithout(plan, variant, check.agent, feature), { examples: true }),
  );
  return decide(context, jobs, balanceJudge(features, check));
}
