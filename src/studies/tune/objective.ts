import type { Variant } from "../../config/variants.js";
import type { Job } from "../../runner/job.js";
import type { Objective, Point } from "../../stats/optimiser/space.js";
import type { Evaluator } from "../search/evaluator.js";
import type { Goal } from "./goal.js";
import type { Tuning } from "./tuning.js";

/** A goal as the optimiser sees it: points, measured by playing games. */
export function objectiveOf(
  evaluator: Evaluator,
  goal: Goal,
  tuning: Tuning,
  fallback: Point,
  gamesPerPair: number,
): Objective {
  return {
    dimensions: tuning.parameters,
    targets: goal.targets,
    start: tuning.parameters.map(({ start, coordinateOf }) => coordinateOf(start)),
    fallback,
    gamesPerPair,
    isValid: async (point) => (await tuning.variantsAt(point)) !== undefined,
    async measure(groups, pairs) {
      const settings: { variants: Variant[]; jobs: Job[] }[] = [];
      for (const points of groups) {
        const shared = evaluator.fresh(pairs);
        for (const point of points) {
          const variants = (await tuning.variantsAt(point)) ?? [];
          settings.push({ variants, jobs: goal.searchJobs(variants).map((job) => ({ ...job, ...shared })) });
        }
      }
      const all = await evaluator.session.playAll(settings.flatMap(({ jobs }) => jobs));
      const tallies = settings.map(({ jobs }) => all.splice(0, jobs.length));
      for (const own of tallies) goal.learn?.(own);
      return settings.map(({ variants }, i) => {
        const figures = goal.figures(tallies[i], variants);
        return { values: figures.map(({ value }) => value), variances: figures.map(({ variance }) => variance) };
      });
    },
  };
}
