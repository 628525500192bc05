import type { CheckOf } from "../../config/schema/gate.js";
import { gamesToClear, gravest } from "../../engine/evidence.js";
import { collecting } from "../../runner/job.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { ZERO } from "../../stats/intervals.js";
import { anytimeZ } from "../../stats/significance.js";
import { listOf } from "../../util/text.js";
import { bySeverity } from "../balance/feature-answers.js";
import { type FeatureTrial, type FeatureVerdict, judgeFeatures } from "../balance/feature-verdicts.js";
import { featuresOf, jobWithout, offeredIn, offersJob, unitFeatures } from "../balance/features.js";
import { reservationsOf } from "../balance/reservations.js";
import { type Context, decide, type Decision, type Judge } from "./check.js";

type Limits = Pick<CheckOf<"balance">, "useless" | "dominant" | "alpha">;

/** The verdicts that fail a check, the worst first. */
export const faultsOf = (features: readonly FeatureVerdict[]): FeatureVerdict[] =>
  features.filter(({ verdict, sure }) => sure && (verdict === "dominant" || verdict === "useless")).sort(bySeverity);

export function balanceJudge({ useless, dominant, alpha }: Limits): Judge<readonly FeatureTrial[]> {
  // Only the two verdicts that fail count here.
  const limits = { useless, dominant, strong: dominant, weak: Infinity };
  return (trials) => {
    const games = gamesOf(trials[0].tally);
    // All types' intervals hold together.
    const features = judgeFeatures(trials, limits, anytimeZ(games / 2, alpha / trials.length));
    const faults = faultsOf(features);
    const [largest = ZERO] = features.flatMap(({ excess }) => excess ?? []).sort((a, b) => b.value - a.value);
    const gaps = features.flatMap(({ gapsToBeSound }) => gapsToBeSound);
    const isUnfit = features.some(({ doubt }) => doubt?.final);
    // With a reservation it can't pass, so it ends once no type is left that could fail it.
    const mayFail = ({ leftOut, measured }: FeatureVerdict): boolean => !leftOut && !measured.isSound;
    const reservation = features.find(({ leftOut }) => leftOut)?.leftOut;
    return {
      verdict: faults.length > 0 ? "fail" : features.every(({ isSound }) => isSound) ? "pass" : "undecided",
      estimate: faults[0]?.verdict === "useless" ? faults[0].score : largest,
      statistic: largest,
      upperBound: dominant,
      gamesNeeded: isUnfit ? undefined : trials.length * gamesToClear(gaps, games),
      features,
      doubt: features.some(mayFail) ? undefined : reservation,
      note: faults.length > 0 ? listOf(faults.map(({ feature, verdict }) => `${feature} is ${verdict}`)) : undefined,
    };
  };
}

export async function checkBalance(context: Context, check: CheckOf<"balance">): Promise<Decision> {
  const { plan, variant, session, maxGames } = context;
  const features = unitFeatures(plan.game, variant.settings, check.agent);
  const [offers] = await session.playAll([offersJob(plan, variant, check.agent, maxGames)]);
  const offered = offeredIn(offers, featuresOf(plan.game, variant.settings));
  const jobs = features.map((feature) =>
    collecting(jobWithout(plan, variant, check.agent, feature), { examples: true }),
  );
  const judge = balanceJudge(check);
  const reservations = features.map(reservationsOf(plan, variant.settings));
  const trials = features.map((feature, i) => ({ feature, offered: offered.get(feature), ...reservations[i] }));
  const decision = await decide(context, jobs, "worth", (tallies) =>
    judge(tallies.map((tally, i) => ({ ...trials[i], tally }))),
  );
  const unfit =
    decision.reading.verdict === "undecided"
      ? gravest(decision.reading.features?.map(({ doubt, reservation }) => doubt ?? reservation) ?? [])
      : undefined;
  return { ...decision, path: pathOf(decision, check), doubt: decision.doubt ?? unfit };
}

/** Where a useless type fails the check, the path follows the score without that type. */
function pathOf({ path, reading: { features = [] } }: Decision, { useless }: Limits): Decision["path"] {
  const at = features.indexOf(faultsOf(features)[0]);
  if (features[at]?.verdict !== "useless") return path;
  return path.map(({ games, reading }) => ({
    games,
    reading: { ...reading, statistic: (reading.features ?? features)[at].score, upperBound: useless },
  }));
}
