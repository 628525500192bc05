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
      const searchJobs: Job[][] = [];
      for (const points of groups) {
        const shared = evaluator.fresh(pairs);
        for (const point of points)
          searchJobs.push(
            goal.searchJobs((await tuning.variantsAt(point)) ?? []).map((job) => ({ ...job, ...shared })),
          );
      }
      const tallies = await evaluator.session.playAll(searchJobs.flat());
      return searchJobs.map(({ length }, i) => {
        const figures = goal.figures(tallies.slice(i * length, (i + 1) * length));
        return { values: figures.map(({ value }) => value), variances: figures.map(({ variance }) => variance) };
      });
    },
  };
}
