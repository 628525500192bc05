import type { CheckOf } from "../../config/schema/gate.js";
import { estimate, pairScores, rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { eloInterval, eloOf, scoreAt } from "../../stats/elo.js";
import { difference, type Estimate, type Interval } from "../../stats/intervals.js";
import { anytimeZ } from "../../stats/significance.js";
import { logLikelihoodRatio, waldBounds } from "../../stats/sprt.js";
import type { Judge, Reading, Verdict } from "./check.js";

type Pairs = Pick<Tally, "pairs" | "swapSeats">;

function byLikelihood(
  llr: number,
  games: number,
  estimate: Interval,
  { alpha, beta }: { alpha: number; beta: number },
): Reading {
  const { fail, pass } = waldBounds(alpha, beta);
  // The ratio drifts in proportion to the games; where it has hardly moved, that would overshoot wildly.
  const gamesNeeded = games * Math.min((llr > 0 ? pass : fail) / (llr || -0), 10);
  const verdict = llr >= pass ? "pass" : llr <= fail ? "fail" : "undecided";
  return {
    verdict,
    estimate,
    statistic: { value: llr, low: llr, high: llr },
    lowerBound: fail,
    upperBound: pass,
    gamesNeeded,
  };
}

export function sprtJudge(check: Pick<CheckOf<"sprt">, "elo0" | "elo1" | "alpha" | "beta">): Judge<Pairs> {
  return (tally) => {
    const llr = logLikelihoodRatio(pairScores(tally), check.elo0, check.elo1);
    return byLikelihood(llr, gamesOf(tally), eloInterval(rateOf(tally, "score")), check);
  };
}

/** Passes an interval that is inside the limits, and fails one that is outside. */
export function placeOf({ low, high }: Interval, min = -Infinity, max = Infinity): Verdict {
  return low >= min && high <= max ? "pass" : high < min || low > max ? "fail" : "undecided";
}

/** The games at which an interval that shrinks like this one would no longer reach a limit. */
export function gamesToClear({ value, low, high }: Interval, games: number, min = -Infinity, max = Infinity): number {
  const factor = (limit: number): number =>
    limit < low || limit > high ? 1 : (limit < value ? value - low : high - value) / Math.abs(limit - value);
  return games * Math.min(Math.max(factor(min), factor(max)) ** 2 || 1000, 1000);
}

/** A mean has no bounds on its spread, so a few games can't show how much it varies. */
const FEWEST_GAMES_FOR_A_MEAN = 200;

export function rangeJudge({
  column,
  min,
  max,
  alpha,
}: Pick<CheckOf<"range">, "column" | "min" | "max" | "alpha">): Judge {
  return (tally) => {
    const games = gamesOf(tally);
    const interval = estimate(tally, column, anytimeZ(games / 2, alpha));
    const fewest = column.endsWith("_mean") ? FEWEST_GAMES_FOR_A_MEAN : 0;
    const verdict = games < fewest ? "undecided" : placeOf(interval, min, max);
    const gamesNeeded = Math.max(fewest, gamesToClear(interval, games, min, max));
    return { verdict, estimate: interval, statistic: interval, lowerBound: min, upperBound: max, gamesNeeded };
  };
}

/**
 * A sequential test of "as strong as stored" against "weaker by the tolerance", on the difference of two scores
 * that are both uncertain. The new games must be other ones than the stored.
 */
export function baselineJudge(
  stored: Pairs,
  check: Pick<CheckOf<"baseline">, "tolerance" | "alpha" | "beta">,
): Judge<Pairs> {
  const old = rateOf(stored, "score");
  const drop = old.value - scoreAt(eloOf(old.value) - check.tolerance);
  const inElo = (score: Estimate): Estimate => ({ ...eloInterval(score), variance: 0 });
  return (tally) => {
    const now = rateOf(tally, "score");
    const { value: change, variance } = difference(old, now);
    const llr = (drop * (change + drop / 2)) / variance;
    const reading = byLikelihood(llr, gamesOf(tally), difference(inElo(old), inElo(now)), check);
    const { fail, pass } = waldBounds(check.alpha, check.beta);
    const atMost = (llr * variance) / old.variance;
    if (reading.verdict !== "undecided" || atMost >= pass || atMost <= fail) return reading;
    return {
      ...reading,
      gamesNeeded: undefined,
      note: "the stored result may be too uncertain to decide this; store more games, or widen the tolerance",
    };
  };
}
