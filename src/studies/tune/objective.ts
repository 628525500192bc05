import type { Job } from "../../runner/job.js";
import type { Objective, Point } from "../../stats/optimiser/space.js";
import { Arena } from "../search/arena.js";
import type { Goal } from "./goal.js";
import type { Tuning } from "./tuning.js";

/** A goal as the optimiser sees it: points, measured by playing games. */
export function objectiveOf(
  arena: Arena,
  goal: Goal,
  tuning: Tuning,
  fallback: Point,
  gamesPerPair: number,
): Objective {
  return {
    dimensions: tuning.parameters,
    targets: goal.targets,
    start: tuning.start,
    fallback,
    gamesPerPair,
    isValid: async (point) => (await tuning.variantsAt(point)) !== undefined,
    async measure(groups, pairs) {
      const probes: Job[][] = [];
      for (const points of groups) {
        const shared = arena.fresh(pairs);
        for (const point of points)
          probes.push(goal.probes((await tuning.variantsAt(point)) ?? []).map((job) => ({ ...job, ...shared })));
      }
      const tallies = await arena.session.playAll(probes.flat());
      return probes.map(({ length }, i) => {
        const figures = goal.figures(tallies.slice(i * length, (i + 1) * length));
        return { values: figures.map(({ value }) => value), variances: figures.map(({ variance }) => variance) };
      });
    },
  };
}
