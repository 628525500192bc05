import type { Plan } from "../../config/plan.js";
import type { TargetConfig } from "../../config/schema/tune.js";
import { collecting } from "../../runner/job.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Tally } from "../../runner/tally/tally.js";
import { dealtTableOf } from "../worth/table.js";
import { dealtPart } from "./dealt-part.js";
import type { Goal } from "./goal.js";
import { matchupPart } from "./matchup-part.js";
import { targetAnswers } from "./target-answers.js";

/** The tallies of each part, which has so many. */
function split(tallies: readonly Tally[], counts: readonly number[]): Tally[][] {
  const rest = [...tallies];
  return counts.map((count) => rest.splice(0, count));
}

/** Figures as near to their targets as can be, under every variant. `parameters` are the dotted paths that are tuned. */
export function onTarget(plan: Plan, targets: readonly TargetConfig[], parameters: readonly string[]): Goal {
  const parts = plan.variants.flatMap((variant, v) => {
    const table = dealtTableOf(plan, variant.settings);
    return targets.map((config) => ({
      v,
      part:
        "balance" in config && table
          ? dealtPart(plan, config, variant, table, parameters)
          : matchupPart(plan, config, variant),
    }));
  });
  const brief = targets.every((target) => "balance" in target || isRate(target.column));
  const searched = parts.map(({ part, v }) => part.searchJobs(plan.variants[v]).length);
  const validated = parts.map(({ part }) => part.weights.length);

  return {
    targets: parts.flatMap(({ part }) => part.targets),
    // The verdict rests on the result alone.
    shares: { start: 0.03, tuned: 0.27 },
    weights: parts.flatMap(({ part }) => part.weights),
    admits: (variants) => parts.every(({ part, v }) => part.admits(variants[v])),
    searchJobs: (variants) =>
      parts.flatMap(({ part, v }) => part.searchJobs(variants[v])).map((job) => collecting(job, { brief })),
    validationJobs: (variants) => parts.flatMap(({ part, v }) => part.validationJobs(variants[v])),
    learn: (tallies) => split(tallies, searched).forEach((own, i) => parts[i].part.learn?.(own)),
    figures: (tallies, variants) =>
      split(tallies, searched).flatMap((own, i) => parts[i].part.figures(own, variants[parts[i].v])),
    judge(start, tuned, search) {
      const before = split(start, validated);
      const after = split(tuned, validated);
      const results = parts.flatMap(({ part, v }, i) => {
        const first = parts.slice(0, i).flatMap((each) => each.part.targets.flat()).length;
        return part.judge(before[i], after[i], search.variants[v], first);
      });
      return {
        outcome: results.every(({ verdict }) => verdict === "met") ? "targets met" : "targets missed",
        rows: results.map(({ row }) => row),
        answers: targetAnswers(results, search),
        // A target that is missed anyway may only get a little worse.
        isAsGood: ({ figures }) =>
          results
            .flatMap(({ followed }) => followed)
            .every(({ at, miss, slack, isCeiling }) => {
              const size = isCeiling ? Number : Math.abs;
              return size(miss + figures[at]) <= (size(miss) > slack ? size(miss) + slack / 2 : slack);
            }),
      };
    },
  };
}
