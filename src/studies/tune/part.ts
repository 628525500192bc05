import type { Variant } from "../../config/variants.js";
import type { Row } from "../../contract/table.js";
import type { Doubt } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import type { Estimate } from "../../stats/intervals.js";
import type { Targets } from "../../stats/optimiser/space.js";
import type { SearchResult } from "./goal.js";
import type { TargetVerdict } from "./targets.js";

/** One target of the config, under one variant. It is given that variant with the tuned values, and its own tallies. */
export interface Part {
  /** Of the figures that the optimiser follows. */
  readonly targets: Targets;
  /** For each validation job, its share of the usual pairs. */
  readonly weights: readonly number[];
  /** Whether its figures mean the same with these settings as at the start. */
  admits(variant: Variant): boolean;
  searchJobs(variant: Variant): Job[];
  validationJobs(variant: Variant): Job[];
  learn?(tallies: readonly Tally[]): void;
  figures(tallies: readonly Tally[], variant: Variant): Pick<Estimate, "value" | "variance">[];
  /** `first` is the place of its first figure among those of all parts. */
  judge(start: readonly Tally[], tuned: readonly Tally[], variant: Variant, first: number): TargetResult[];
}

/** One of the figures that the optimiser follows: its place among all, how far off it is, and how far it may be. */
export interface Followed {
  readonly at: number;
  readonly miss: number;
  readonly slack: number;
  /** Whether it is fine however low it is. */
  readonly isCeiling?: boolean;
}

/** How the found setting did at one figure or one type, on fresh games. */
export interface TargetResult {
  readonly verdict: TargetVerdict;
  readonly games: number;
  readonly doubt?: Doubt;
  readonly followed: readonly Followed[];
  /** Of validation.csv. */
  readonly row: Row;
  answer(search: SearchResult): Answer;
}
