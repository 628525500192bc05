import type { Variant } from "../../config/variants.js";
import type { Row } from "../../contract/table.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import type { Estimate } from "../../stats/intervals.js";

/** What a tuning is after: which games tell how good a setting is, and what they say. */
export interface Goal {
  /** The figures that the optimiser follows, by name, and their targets; without those, the one is maximised. */
  readonly names: readonly string[];
  readonly targets?: readonly number[];
  /** The matchups of one setting, with their pairs still to be set. */
  probes(variants: readonly Variant[]): Job[];
  figures(tallies: readonly Tally[]): Pick<Estimate, "value" | "variance">[];
  /** The matchups that validate a setting. */
  trials(variants: readonly Variant[]): Job[];
  /** From the trials of the start and of the result, played on the same luck. */
  judge(start: readonly Tally[], tuned: readonly Tally[]): Validation;
}

export type TuneOutcome = "gain" | "no gain" | "targets met" | "targets missed";

export interface Validation {
  readonly outcome: TuneOutcome;
  readonly rows: readonly Row[];
  readonly findings: readonly string[];
}
