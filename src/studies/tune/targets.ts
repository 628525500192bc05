import type { Plan } from "../../config/plan.js";
import type { TargetConfig } from "../../config/schema/tune.js";
import { seatsUnder } from "../../config/seats.js";
import type { Variant } from "../../config/variants.js";
import type { Sides } from "../../engine/answers.js";
import { type Doubt, doubtAbout, gravest, placeOfFigure, questionOf } from "../../engine/evidence.js";
import { estimate, isRate } from "../../runner/tally/figures.js";
import { judgedScore } from "../../runner/tally/measure.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { ELO_PER_LOGIT, scoreAt } from "../../stats/elo.js";
import type { Estimate } from "../../stats/intervals.js";
import { memoised } from "../../util/memo.js";
import { type FeatureVerdict, judgeFeatures, trialOf } from "../balance/feature-verdicts.js";
import { unitFeatures, USUAL_THRESHOLDS } from "../balance/features.js";
import { reservationsOf } from "../balance/reservations.js";

/** What the games of one setting say of a target. */
export interface Measurement {
  /** As the user gave the target. */
  readonly shown: Estimate;
  readonly tolerance: number;
  readonly games: number;
  readonly doubt?: Doubt;
  /** For a unit type, as `balance` would give it. */
  readonly judged?: FeatureVerdict;
}

/** One figure that should come near a value. A balance target has one for each type that is forbidden. */
export interface Target extends Sides {
  readonly variant: string;
  readonly column: string;
  readonly value: number;
  /** Of a balance target. */
  readonly feature?: string;
  measure(tallies: readonly Tally[]): Measurement;
  /** As the optimiser follows it: Elo is unbounded, so it follows scores. */
  followed(tallies: readonly Tally[]): Pick<Estimate, "value" | "variance">;
  readonly followedValue: number;
  /** What a tolerance comes to in the followed figure. */
  inFollowed(tolerance: number, tallies: readonly Tally[]): number;
}

const slopeAt = (score: number): number => (score * (1 - score)) / ELO_PER_LOGIT;

function unitTargets(plan: Plan, config: TargetConfig, { name: variant, settings }: Variant): Target[] {
  const { agent, tolerance = USUAL_THRESHOLDS.strong } = config;
  const features = unitFeatures(plan.game, settings, agent);
  const reservations = reservationsOf(plan, settings);
  const scores = (tallies: readonly Tally[]): Estimate[] => tallies.map((tally) => judgedScore(tally));
  const verdicts = memoised((tallies: readonly Tally[]) =>
    judgeFeatures(
      tallies.map((tally, i) => ({ ...trialOf(features[i], tally), ...reservations(features[i]) })),
      { ...USUAL_THRESHOLDS, strong: tolerance, weak: tolerance },
    ),
  );
  return features.map((feature, i) => ({
    variant,
    agent: `${agent} without ${feature}`,
    opponent: agent,
    swapSeats: true,
    column: "excess_elo",
    value: 0,
    feature,
    measure(tallies) {
      const judged = verdicts(tallies)[i];
      const doubt = gravest(verdicts(tallies).map((each) => each.doubt ?? each.reservation));
      const shown = judged.excess ?? { value: NaN, low: NaN, high: NaN, variance: NaN };
      return { shown, tolerance, games: judged.games, doubt, judged };
    },
    followed(tallies) {
      const all = scores(tallies);
      const rest = features.length - 1;
      const others = (key: "value" | "variance"): number => all.reduce((sum, score) => sum + score[key], -all[i][key]);
      return {
        value: all[i].value - others("value") / rest,
        variance: all[i].variance + others("variance") / rest ** 2,
      };
    },
    followedValue: 0,
    inFollowed: (elo, tallies) => elo * slopeAt(scores(tallies)[i].value),
  }));
}

export function targetsOf(plan: Plan, config: TargetConfig, variant: Variant): Target[] {
  if ("balance" in config) return unitTargets(plan, config, variant);
  const { agent, opponent, column, value, tolerance } = config;
  const inElo = column === "elo";
  const target: Target = {
    variant: variant.name,
    agent,
    opponent,
    swapSeats: plan.config.swapSeats,
    seats: seatsUnder(plan.game, variant.settings),
    column,
    value,
    measure([tally]) {
      const shown = estimate(tally, column);
      const games = gamesOf(tally);
      const ofMean = Number((0.1 * Math.sqrt(shown.variance * games)).toPrecision(2));
      const usual = inElo ? 15 : isRate(column) ? 0.02 : ofMean;
      const doubt = doubtAbout(tally, questionOf(column, config));
      return { shown, tolerance: tolerance ?? usual, games, doubt };
    },
    followed: ([tally]) => estimate(tally, inElo ? "score" : column),
    followedValue: inElo ? scoreAt(value) : value,
    inFollowed: (own) => (inElo ? own * slopeAt(scoreAt(value)) : own),
  };
  return [target];
}

export type TargetVerdict = "met" | "missed" | "unclear";

/** By the interval alone. */
export function judgeTarget(
  { column, value }: Pick<Target, "column" | "value">,
  { shown, tolerance, games, doubt, judged }: Measurement,
): { verdict: TargetVerdict; gamesNeeded: number } {
  const { place, gamesNeeded } = placeOfFigure(column, shown, games, [value - tolerance, value + tolerance]);
  if (doubt) return { verdict: "unclear", gamesNeeded };
  if (place === "outside" || (judged?.sure && judged.verdict === "useless")) return { verdict: "missed", gamesNeeded };
  const isMet = place === "within" && judged?.verdict !== "useless";
  return { verdict: isMet ? "met" : "unclear", gamesNeeded };
}
