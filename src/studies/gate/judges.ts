import type { CheckOf } from "../../config/schema/gate.js";
import { placeOfFigure, rareEventsNote } from "../../engine/evidence.js";
import { estimate, pairScores, rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { eloInterval, eloOf, scoreAt } from "../../stats/elo.js";
import { difference, type Estimate, type Interval } from "../../stats/intervals.js";
import { anytimeZ } from "../../stats/significance.js";
import { logLikelihoodRatio, waldBounds } from "../../stats/sprt.js";
import type { Judge, Reading } from "./check.js";

type Pairs = Pick<Tally, "pairs" | "swapSeats">;

type Rates = { alpha: number; beta: number };
type BaselineLimits = Pick<CheckOf<"baseline">, "tolerance" | "alpha" | "beta">;

/**
 * How much further a likelihood ratio must spread, as a variance, to reach a bound four times in five. That holds
 * even without any drift, where the truth lies midway between the two hypotheses.
 */
function spreadToDecide({ alpha, beta }: Rates): number {
  const { fail, pass } = waldBounds(alpha, beta);
  return (2 * Math.log(20 / Math.PI) * (pass - fail) ** 2) / Math.PI ** 2;
}

function byLikelihood(llr: number, gamesNeeded: number, estimate: Interval, { alpha, beta }: Rates): Reading {
  const { fail, pass } = waldBounds(alpha, beta);
  const verdict = llr >= pass ? "pass" : llr <= fail ? "fail" : "undecided";
  const statistic = { value: llr, low: llr, high: llr };
  return { verdict, estimate, statistic, lowerBound: fail, upperBound: pass, gamesNeeded };
}

/** A test stops when its figure looks decisive, which a plain 95% interval wouldn't allow for. */
const scoreSoFar = (tally: Pairs): Estimate => rateOf(tally, "score", anytimeZ(gamesOf(tally) / 2, 0.05));

export function sprtJudge(check: Pick<CheckOf<"sprt">, "elo0" | "elo1" | "alpha" | "beta">): Judge<Pairs> {
  return (tally) => {
    const llr = logLikelihoodRatio(pairScores(tally), check.elo0, check.elo1);
    const spread = (scoreAt(check.elo1) - scoreAt(check.elo0)) ** 2 / rateOf(tally, "score").variance;
    const gamesNeeded = gamesOf(tally) * (1 + spreadToDecide(check) / spread);
    return byLikelihood(llr, gamesNeeded, eloInterval(scoreSoFar(tally)), check);
  };
}

export function rangeJudge(
  { column, min, max, alpha }: Pick<CheckOf<"range">, "column" | "min" | "max" | "alpha">,
  maxGames = Infinity,
): Judge {
  return (tally) => {
    const games = gamesOf(tally);
    const z = anytimeZ(games / 2, alpha);
    const interval = estimate(tally, column, z);
    const { place, gamesNeeded } = placeOfFigure(column, interval, games, [min, max], 2 * Math.floor(maxGames / 2), z);
    const verdict = ({ within: "pass", outside: "fail", across: "undecided" } as const)[place];
    const note = verdict === "pass" && column.endsWith("_mean") ? rareEventsNote(games) : undefined;
    return { verdict, estimate: interval, statistic: interval, lowerBound: min, upperBound: max, gamesNeeded, note };
  };
}

/** Whether a stored score is so low or so uncertain that not even a score of 0 would fail against it. */
export function catchesNothing(stored: Pairs, check: BaselineLimits): boolean {
  const old = rateOf(stored, "score");
  const drop = dropFrom(old.value, check.tolerance);
  return drop <= 0 || (drop * (drop / 2 - old.value)) / old.variance > waldBounds(check.alpha, check.beta).fail;
}

const dropFrom = (score: number, elo: number): number => score - scoreAt(eloOf(score) - elo);

/**
 * A sequential test of "as strong as stored" against "weaker by the tolerance", on the difference of two scores
 * that are both uncertain. The new games must be other ones than the stored.
 */
export function baselineJudge(stored: Pairs, check: BaselineLimits): Judge<Pairs> {
  const old = rateOf(stored, "score");
  const drop = Math.max(0, dropFrom(old.value, check.tolerance));
  const inElo = (score: Estimate): Estimate => ({ ...eloInterval(score), variance: 0 });
  return (tally) => {
    const now = rateOf(tally, "score");
    const { value: change, variance } = difference(old, now);
    const llr = (drop * (change + drop / 2)) / variance;
    // The stored score's own uncertainty stays, however many games are played now.
    const varianceNeeded = drop ** 2 / (drop ** 2 / variance + spreadToDecide(check)) - old.variance;
    const gamesNeeded = varianceNeeded > 0 ? (gamesOf(tally) * now.variance) / varianceNeeded : Infinity;
    return byLikelihood(llr, gamesNeeded, difference(inElo(old), inElo(scoreSoFar(tally))), check);
  };
}
