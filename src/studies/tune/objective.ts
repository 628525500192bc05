import type { Session } from "../../engine/session.js";
import type { Job } from "../../runner/job.js";
import type { Objective, Point } from "../../stats/optimiser/space.js";
import type { Goal } from "./goal.js";
import type { Tuning } from "./tuning.js";

/** The search plays pairs from here on, so that a `run` of tuned.json meets none of the games that it was fitted to. */
const FIRST_PAIR = 2_000_000_000;

/** Hands out pairs that nothing has played yet. */
export class FreshPairs {
  private next = FIRST_PAIR;

  take(pairs: number): Pick<Job, "from" | "to"> {
    return { from: this.next, to: (this.next += pairs) };
  }
}

/** A goal as the optimiser sees it: points, measured by playing games. */
export function objectiveOf(
  session: Session,
  goal: Goal,
  tuning: Tuning,
  fallback: Point,
  gamesPerPair: number,
  luck: FreshPairs,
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
        const shared = luck.take(pairs);
        for (const point of points)
          probes.push(goal.probes((await tuning.variantsAt(point)) ?? []).map((job) => ({ ...job, ...shared })));
      }
      const tallies = await session.playAll(probes.flat());
      return probes.map(({ length }, i) => {
        const figures = goal.figures(tallies.slice(i * length, (i + 1) * length));
        return { values: figures.map(({ value }) => value), variances: figures.map(({ variance }) => variance) };
      });
    },
  };
}
