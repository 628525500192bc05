// The one judgement of balance, for `balance`, the gate and `tune`.

import { type Doubt, doubtAbout, type Gap, gapsTo, unfit } from "../../engine/evidence.js";
import { inPercent } from "../../output/words.js";
import { headToHead } from "../../runner/tally/figures.js";
import { judgedBy, judgedScore, type Measure, WINS } from "../../runner/tally/measure.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { eloOf } from "../../stats/elo.js";
import { complement, type Estimate, type Interval, placeOf, Z95 } from "../../stats/intervals.js";
import { type Pattern, type Term, weightedSum } from "../../stats/shared-luck.js";
import { zFor } from "../../stats/significance.js";
import { isUnit, nameOf, type Thresholds } from "./features.js";
import { decisiveDoubt, unseenDoubt } from "./rare-features.js";
import type { Reservations } from "./reservations.js";

/** An agent's games without one feature, against itself with it. */
export interface FeatureTrial extends Reservations {
  readonly feature: string;
  readonly tally: Tally;
  /** The share of turns in which it could be used. */
  readonly offered?: number;
  readonly doubt?: Doubt;
}

export function trialOf(feature: string, tally: Tally, offered?: ReadonlyMap<string, number>): FeatureTrial {
  return { feature, tally, offered: offered?.get(feature), doubt: doubtAbout(tally, "worth") };
}

export interface FeatureVerdict extends Omit<FeatureTrial, "tally"> {
  readonly games: number;
  /** Without it. By the margin, it is the score that the lead would be worth. */
  readonly score: Estimate;
  /** The same in the unit of its findings, and by wins. */
  readonly measure: Measure;
  readonly figure: Estimate;
  readonly wins: Estimate;
  /** For a unit type: how many Elo more it is missed than the other types that aren't useless. */
  readonly excess?: Estimate;
  /** `overshadowed` would be useless or weak, but stands beside a dominant type. */
  readonly verdict: "useless" | "dominant" | "strong" | "weak" | "fair" | "overshadowed" | "inconclusive";
  /** Whether both ends of the intervals would get the same verdict, and there is no reservation. */
  readonly sure: boolean;
  /** What no number of games would clear up. */
  readonly reservation?: Doubt;
  /** What the games alone say. */
  readonly measured: Pick<FeatureVerdict, "verdict" | "sure" | "isSound">;
  /** Whether it is surely neither dominant nor useless. */
  readonly isSound: boolean;
  /** The limits that its intervals must clear for it to be sure, and to show whether it is sound. */
  readonly gapsToBeSure: readonly Gap[];
  readonly gapsToBeSound: readonly Gap[];
}

/** Among many types none is missed much. So a useless one must also be missed this many Elo less than the middle one. */
const CLEARLY_LESS = 30;
/** Types can't be compared where one can be used this many times as often as another. */
const UNEVEN = 1.5;

type Measured = FeatureTrial & { readonly score: Estimate; readonly cost: Term["interval"]; readonly pattern: Pattern };

function beyond(own: Measured, rest: readonly Measured[], z: number): Estimate {
  const termOf = ({ cost, pattern }: Measured, weight: number): Term => ({ weight, interval: cost, pattern });
  return weightedSum([termOf(own, 1), ...rest.map((other) => termOf(other, -1 / rest.length))], z);
}

/** The one or two in the middle, by what they are worth. */
function middleOnes(types: readonly Measured[]): Measured[] {
  return types.toSorted((a, b) => a.cost.value - b.cost.value).slice((types.length - 1) >> 1, (types.length >> 1) + 1);
}

/** Where some types are on offer far more often, what they are missed by says as much about that as about them. */
function unfitFor(
  verdict: FeatureVerdict["verdict"],
  { feature, tally, offered = 1 }: Measured,
  types: readonly Measured[],
): Doubt | undefined {
  const shares = types.map((type) => type.offered ?? 1);
  const least = Math.min(...shares);
  const most = Math.max(...shares);
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  if (verdict === "fair" && UNEVEN * offered < mean) return unseenDoubt(feature, tally);
  const isSuspect =
    verdict === "weak" ||
    verdict === "strong" ||
    (verdict === "useless" && offered < mean) ||
    (verdict === "dominant" && offered > mean);
  if (!isSuspect || most <= UNEVEN * least) return undefined;
  const evidence = `${nameOf(feature)} could be used in ${inPercent(offered)} of turns; for all types that goes from ${inPercent(least)} to ${inPercent(most)}.`;
  const cure = "Offer the types equally often, as with the same number of each card.";
  return unfit("some types can be used far more often than others", evidence, cure);
}

/** To be useless a feature must pass both limits. To be shown useful, it is enough to stay clear of one. */
function uselessGaps(score: Interval, shortfall: Interval | undefined, useless: number, z: number): Gap[] {
  const tests = [
    { isPast: score.value >= useless, gap: gapsTo(score, [useless], z)[0] },
    ...(shortfall ? [{ isPast: shortfall.value <= -CLEARLY_LESS, gap: gapsTo(shortfall, [-CLEARLY_LESS], z)[0] }] : []),
  ];
  const [clearest] = tests.filter(({ isPast }) => !isPast).sort((a, b) => b.gap.size - a.gap.size);
  return (clearest ? [clearest] : tests).map(({ gap }) => gap);
}

/** Judges the features of one agent, on intervals with this `z`. */
export function judgeFeatures(
  trials: readonly FeatureTrial[],
  limits: Omit<Thresholds, "seatBias">,
  z = Z95,
): FeatureVerdict[] {
  const measured = trials.map((trial): Measured => {
    const score = judgedScore(trial.tally, z);
    const cost = { value: -eloOf(score.value), low: -eloOf(score.high), high: -eloOf(score.low) };
    return { ...trial, score, cost, pattern: judgedBy([trial.tally]).patternOf(trial.tally) };
  });
  const types = measured.filter(({ feature, doubt }) => isUnit(feature) && !doubt);
  const othersOf = (own: Measured): Measured[] => (types.includes(own) ? types.filter((other) => other !== own) : []);
  const shortfalls = new Map(
    measured.map((own) => [own, othersOf(own).length > 0 ? beyond(own, middleOnes(othersOf(own)), z) : undefined]),
  );
  const isUseless = (score: number, shortfall = -Infinity): boolean =>
    score >= limits.useless && shortfall <= -CLEARLY_LESS;

  const verdicts = measured.map((own): Omit<FeatureVerdict, "measured"> => {
    const { tally, cost: _, pattern: __, ...trial } = own;
    const { feature, score } = trial;
    const shortfall = shortfalls.get(own);
    const useful = othersOf(own).filter((other) => !isUseless(other.score.value, shortfalls.get(other)?.value));
    const excess = shortfall && beyond(own, useful.length > 0 ? useful : othersOf(own), z);
    const verdictAt = (end: keyof Interval): FeatureVerdict["verdict"] => {
      const more = excess?.[end] ?? 0;
      if (isUseless(1 - complement(score)[end], shortfall?.[end])) return "useless";
      if (more >= limits.dominant) return "dominant";
      if (more >= limits.strong) return "strong";
      return more <= -limits.weak ? "weak" : "fair";
    };
    const [least, likeliest, most] = (["low", "value", "high"] as const).map(verdictAt);
    const mayDecide = own.doubt ? own.doubt.kind === "ban" : likeliest !== "dominant";
    const measure = judgedBy([tally]);
    const wins = headToHead(tally, z);
    const decisive = mayDecide ? decisiveDoubt(feature, tally, wins) : undefined;
    const doubt = decisive ?? own.doubt ?? (excess ? unfitFor(likeliest, own, types) : undefined);
    // "Fair" is a claim too, and any other verdict needs at least to differ from the ordinary.
    const isCarried =
      likeliest === "fair"
        ? least === most
        : excess
          ? placeOf(excess, 0, 0) === "outside"
          : score.low > limits.useless - 0.05;
    const excessGaps = (...at: number[]): Gap[] => (excess && likeliest !== "useless" ? gapsTo(excess, at, z) : []);
    const gapsToBeSound = [...uselessGaps(score, shortfall, limits.useless, z), ...excessGaps(limits.dominant)];
    return {
      ...trial,
      games: gamesOf(tally),
      measure,
      figure: measure === WINS ? wins : measure.of(tally, z),
      wins,
      excess,
      doubt,
      verdict: doubt || !isCarried ? "inconclusive" : likeliest,
      sure: !doubt && least === most,
      isSound: !doubt && least !== "useless" && most !== "dominant",
      gapsToBeSure: [...gapsToBeSound, ...excessGaps(limits.strong, -limits.weak)],
      gapsToBeSound,
    };
  });
  const dominant = verdicts.find(({ verdict }) => verdict === "dominant");
  return verdicts.map((each) =>
    reserved(
      dominant && isUnit(each.feature) && (each.verdict === "useless" || each.verdict === "weak")
        ? { ...each, verdict: "overshadowed", sure: dominant.sure }
        : each,
    ),
  );
}

/** A verdict of the games, as far as its reservations let it stand. */
function reserved(judged: Omit<FeatureVerdict, "measured">): FeatureVerdict {
  const { verdict, sure, isSound, leftOut, hasAbility } = judged;
  const whole = { ...judged, measured: { verdict, sure, isSound } };
  if (!leftOut) return whole;
  const limited = { ...whole, reservation: leftOut, sure: false, isSound: false };
  if (!hasAbility || (verdict !== "weak" && verdict !== "useless")) return limited;
  const reason = "its stats alone look weak, but it has an ability that wasn't played";
  return { ...limited, verdict: "inconclusive", doubt: { ...leftOut, reason } };
}

/** With 95% intervals. A verdict counts as sure only where it would be among this many. */
export function judgeOnce(trials: readonly FeatureTrial[], limits: Omit<Thresholds, "seatBias">): FeatureVerdict[] {
  const together = judgeFeatures(trials, limits, zFor(0.05 / Math.max(1, trials.length)));
  return judgeFeatures(trials, limits).map((each, i) => ({
    ...each,
    sure: together[i].sure,
    measured: { ...each.measured, sure: together[i].measured.sure },
    gapsToBeSure: together[i].gapsToBeSure,
  }));
}
