import type { Tally } from "../../runner/tally/tally.js";
import type { Objective } from "./climb.js";
import type { Evaluator } from "./evaluator.js";

/** How a candidate is taken apart. Dropping a part leaves the earlier ones in their places. */
export interface Parts<T> {
  count(candidate: T): number;
  without(candidate: T, part: number): T;
  /** A stricter test than that nothing measurable is lost. */
  isSame?(tallies: readonly Tally[], without: readonly Tally[]): boolean;
}

/** Drops each part that gains nothing measurable, the last first. The objective's values must be about scores. */
export async function pruned<T>(
  evaluator: Evaluator,
  objective: Objective<T>,
  parts: Parts<T>,
  start: T,
  budget: number,
): Promise<T> {
  const count = parts.count(start);
  const jobs = objective.jobs(start).length;
  const pairs = Math.floor(budget / (4 * jobs * count));
  // About half the error of a difference.
  const slack = Math.min(0.01, 0.2 / Math.sqrt(pairs * jobs));
  let kept = start;
  for (let part = count - 1; part >= 0 && pairs > 0; part--) {
    const simpler = parts.without(kept, part);
    const [whole, less] = await evaluator.play([objective.jobs(kept), objective.jobs(simpler)], pairs);
    if (parts.isSame?.(whole, less) ?? objective.value(less, simpler) >= objective.value(whole, kept) - slack)
      kept = simpler;
  }
  return kept;
}
