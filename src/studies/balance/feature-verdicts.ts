import { doubtAbout } from "../../engine/cautions.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import type { Estimate } from "../../stats/intervals.js";
import { costInElo, excessEstimate } from "./excess.js";
import { isUnit, type Thresholds } from "./features.js";

export interface FeatureVerdict {
  readonly feature: string;
  readonly games: number;
  readonly score: Estimate;
  /** For a unit type: how many Elo more it is missed than the other types that aren't useless. */
  readonly excess?: Estimate;
  readonly verdict: "useless" | "dominant" | "strong" | "weak" | "fair" | "inconclusive";
  /** Whether both ends of the intervals would get the same verdict. */
  readonly sure: boolean;
  /** Why it is inconclusive. */
  readonly doubt?: string;
}

/** Judges the features of one agent, each by the tally of that agent without it. */
export function judgeFeatures(
  features: readonly string[],
  tallies: readonly Tally[],
  limits: Thresholds,
): FeatureVerdict[] {
  const scores = tallies.map((tally) => rateOf(tally, "score"));
  const doubts = tallies.map(doubtAbout);
  const peers = [...features.keys()].filter(
    (i) => isUnit(features[i]) && !doubts[i] && scores[i].value < limits.useless,
  );
  return features.map((feature, i) => {
    const [score, games, doubt] = [scores[i], gamesOf(tallies[i]), doubts[i]];
    if (doubt) return { feature, games, score, verdict: "inconclusive", sure: false, doubt };
    const rest = peers.filter((peer) => peer !== i).map((peer) => costInElo(scores[peer]));
    const excess = peers.includes(i) && rest.length > 0 ? excessEstimate(costInElo(score), rest) : undefined;
    // A type beside which all others are useless has nothing to be compared with, and needs nothing.
    const standsAlone =
      peers.length === 1 && peers[0] === i && doubts.every((other) => !other) && features.filter(isUnit).length > 1;
    const verdictAt = (left: number, more = 0): FeatureVerdict["verdict"] => {
      if (left >= limits.useless) return "useless";
      if (standsAlone || more >= limits.dominant) return "dominant";
      return more >= limits.strong ? "strong" : more <= -limits.weak ? "weak" : "fair";
    };
    const sure = verdictAt(score.low, excess?.high) === verdictAt(score.high, excess?.low);
    return { feature, games, score, excess, verdict: verdictAt(score.value, excess?.value), sure };
  });
}
