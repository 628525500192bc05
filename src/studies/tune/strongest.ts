import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import type { Seat } from "../../contract/state.js";
import { collecting, type Job } from "../../runner/job.js";
import { judgedBy, type Measure } from "../../runner/tally/measure.js";
import type { Tally } from "../../runner/tally/tally.js";
import { Z95 } from "../../stats/intervals.js";
import { EQUALLY_GOOD } from "../../stats/optimiser/landscape.js";
import { jobOf, type NamedAgent, seatAgainst } from "../search/jobs.js";
import { comparisons, gainOf, holdoutOf, validationRows } from "../search/validation.js";
import type { Goal } from "./goal.js";
import { strengthAnswers } from "./strength-answers.js";

/** The highest mean score of one agent against a pool, over all variants. */
export async function strongest(plan: Plan, agent: string, against: readonly string[]): Promise<Goal> {
  const { agents, tune, swapSeats } = plan.config;
  const pool = against.map((name) => agents[name]);
  const [holdout, newcomer] =
    tune?.holdout === undefined ? ((await holdoutOf(plan, agent, pool)) ?? []) : [tune.holdout];
  const opponents = [...new Set([...against, ...(holdout === undefined ? [] : [holdout])])];
  const seatOf = (opponent: string): Seat => seatAgainst(plan, agent, opponent);
  const jobs = (variants: readonly Variant[], names: readonly string[]): Job[] =>
    variants.flatMap((variant, i) =>
      names.map((opponent) => {
        const { agents: tuned } = variant.settings;
        // Against itself means against itself as it was.
        const other: NamedAgent =
          opponent === agent
            ? [`${agent} at the start`, plan.variants[i].settings.agents[agent]]
            : [opponent, opponent === holdout && newcomer ? newcomer : tuned[opponent]];
        return jobOf(plan, variant, [agent, tuned[agent]], other, seatOf(opponent));
      }),
    );
  const labels = plan.variants.flatMap(({ name: variant }) =>
    opponents.map((opponent) => ({ variant, opponent, inPool: against.includes(opponent), seat: seatOf(opponent) })),
  );
  // All settings are held to the spread of the first ones, so that the higher lead is always the better one.
  const first: Tally[] = [];
  let measure: Measure | undefined;
  return {
    learn: (tallies) => void (measure ?? first.push(...tallies)),
    shares: { start: 0.075, tuned: 0.075 },
    searchJobs: (variants) => jobs(variants, against).map((job) => collecting(job, { brief: true })),
    figures(tallies) {
      const own = (measure ??= judgedBy(first));
      const scores = tallies.map((tally, i) => {
        const { value, variance } = own.of(tally, Z95, seatOf(against[i % against.length]));
        return { value: 0.5 - own.even + own.slope * value, variance: own.slope ** 2 * variance };
      });
      const total = (key: "value" | "variance"): number => scores.reduce((sum, score) => sum + score[key], 0);
      return [{ value: total("value") / scores.length, variance: total("variance") / scores.length ** 2 }];
    },
    validationJobs: (variants) => jobs(variants, opponents).map((job) => collecting(job, { byPair: true })),
    judge(start, tuned, search) {
      const results = comparisons(labels, start, tuned);
      const gain = gainOf(results);
      return {
        outcome: gain && gain.low > 0 ? "gain" : "no gain",
        rows: validationRows(agent, results),
        answers: strengthAnswers(agent, swapSeats, results, gain, search),
        measure,
        isAsGood: ({ value }) => value >= -EQUALLY_GOOD,
      };
    },
  };
}
