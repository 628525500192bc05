import type { Plan } from "../../config/plan.js";
import type { TargetConfig } from "../../config/schema/tune.js";
import type { Variant } from "../../config/variants.js";
import { intervalCells } from "../../contract/table.js";
import { collecting, type Job } from "../../runner/job.js";
import { isRate } from "../../runner/tally/figures.js";
import { difference } from "../../stats/intervals.js";
import { jobWithout, unitFeatures } from "../balance/features.js";
import { matchupJob } from "../search/jobs.js";
import type { Goal } from "./goal.js";
import { targetAnswers, type TargetResult } from "./target-answers.js";
import { judgeTarget, type Target, targetsOf } from "./targets.js";

/** Figures as near to their targets as can be, under every variant. */
export function onTarget(plan: Plan, targets: readonly TargetConfig[]): Goal {
  const validationJobs = (variants: readonly Variant[]): Job[] =>
    variants.flatMap((variant) =>
      targets.flatMap((target) =>
        "balance" in target
          ? unitFeatures(plan.game, variant.settings, target.agent).map((feature) =>
              jobWithout(plan, variant, target.agent, feature),
            )
          : matchupJob(plan, variant, [target.agent, target.opponent]),
      ),
    );
  const brief = targets.every((target) => "balance" in target || isRate(target.column));
  const groups: Target[][] = [];
  const all: Target[] = [];
  for (const variant of plan.variants) {
    for (const config of targets) {
      groups.push(targetsOf(plan, config, variant, all.length));
      all.push(...groups[groups.length - 1]);
    }
  }

  return {
    targets: groups.map((group) => group.map(({ followedValue }) => followedValue)),
    // The verdict rests on the result alone.
    shares: { start: 0.03, tuned: 0.27 },
    searchJobs: (variants) => validationJobs(variants).map((job) => collecting(job, { brief })),
    validationJobs,
    figures: (tallies) => all.map((target) => target.followed(tallies)),
    judge(start, tuned, search) {
      const results = all.map((target): TargetResult => {
        const measurement = target.measure(tuned);
        const miss = target.followed(tuned).value - target.followedValue;
        const slack = target.inFollowed(measurement.tolerance, tuned);
        const before = target.measure(start).shown;
        return { target, before, ...measurement, ...judgeTarget(target, measurement), miss, slack };
      });
      return {
        outcome: results.every(({ verdict }) => verdict === "met") ? "targets met" : "targets missed",
        rows: results.map(
          ({ target: { variant, agent, opponent, column, value }, before, shown, tolerance, games, verdict }) => ({
            variant,
            agent,
            opponent,
            tuned_against: "yes",
            column,
            games,
            ...intervalCells("start", before),
            ...intervalCells("tuned", shown),
            ...intervalCells("change", difference(before, shown)),
            verdict,
            target: value,
            tolerance,
          }),
        ),
        answers: targetAnswers(results, search),
        // A target that is missed anyway may only get a little worse.
        isAsGood: ({ figures }) =>
          results.every(
            ({ miss, slack }, j) =>
              Math.abs(miss + figures[j]) <= (Math.abs(miss) > slack ? Math.abs(miss) + slack / 2 : slack),
          ),
      };
    },
  };
}
