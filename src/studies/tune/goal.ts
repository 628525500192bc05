import { isDeepStrictEqual } from "node:util";
import type { Variant } from "../../config/variants.js";
import type { Row } from "../../contract/table.js";
import { sentences } from "../../engine/answers.js";
import type { Answer } from "../../output/answer.js";
import { plainNumber } from "../../output/numbers.js";
import { pathInWords } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import type { Measure } from "../../runner/tally/measure.js";
import type { Tally } from "../../runner/tally/tally.js";
import type { Estimate } from "../../stats/intervals.js";
import type { Shift } from "../../stats/optimiser/landscape.js";
import type { Optimum } from "../../stats/optimiser/optimise.js";
import type { Targets } from "../../stats/optimiser/space.js";
import { listOf } from "../../util/text.js";
import { ifWritten, type SearchRun } from "../search/options.js";
import type { Parameter } from "./parameters.js";

/** What a tuning is after: which games tell how good a setting is, and what they say. */
export interface Goal {
  /** The targets of the figures that the optimiser follows; without those, the one is maximised. */
  readonly targets?: Targets;
  /** The matchups of one setting, with their pairs still to be set. */
  searchJobs(variants: readonly Variant[]): Job[];
  /** Whether its figures mean the same for this setting as for the start. Default: for all. */
  admits?(variants: readonly Variant[]): boolean;
  /** It is shown the tallies of all settings that were played together, before it is asked for their figures. */
  learn?(tallies: readonly Tally[]): void;
  figures(tallies: readonly Tally[], variants: readonly Variant[]): Pick<Estimate, "value" | "variance">[];
  /** The matchups that validate a setting. */
  validationJobs(variants: readonly Variant[]): Job[];
  /** For each of those, its share of the usual pairs. Default: 1. */
  readonly weights?: readonly number[];
  /** The shares of the budget that go into validating the start and the result. */
  readonly shares: { readonly start: number; readonly tuned: number };
  /** From those games, which begin with the same luck. */
  judge(start: readonly Tally[], tuned: readonly Tally[], search: SearchResult): Validation;
}

export type TuneOutcome = "gain" | "no gain" | "targets met" | "targets missed";

export interface Validation {
  readonly outcome: TuneOutcome;
  readonly rows: readonly Row[];
  readonly answers: readonly Answer[];
  /** What the optimiser has maximised as a score, if it had no targets. */
  readonly measure?: Measure;
  /** Whether a setting is about as good as the found one, from what the fit says it would change. */
  isAsGood(change: Shift): boolean;
}

/** What the search ended with. */
export interface SearchResult extends Optimum, SearchRun {
  readonly parameters: readonly Parameter[];
  /** With the values found. */
  readonly variants: readonly Variant[];
}

/** "Change counter weight from 1 to 6. …" */
export function changesInWords(search: SearchResult): string | null {
  const { parameters, best } = search;
  const changes = parameters.flatMap(({ dotted, start, valueAt, shown }, d) => {
    const said = (value: unknown): string => (typeof value === "number" ? plainNumber(value) : String(shown(value)));
    return isDeepStrictEqual(start, valueAt(best[d]))
      ? []
      : `${pathInWords(dotted)}${start === undefined ? "" : ` from ${said(start)}`} to ${said(valueAt(best[d]))}`;
  });
  if (changes.length === 0) return nothingChanged(search);
  const file = ifWritten(search, `tuned.json has ${changes.length > 1 ? "these values" : "this value"}.`);
  return sentences(`Change ${listOf(changes)}.`, file);
}

export const nothingChanged = (run: SearchRun): string | null => ifWritten(run, "tuned.json keeps your values.");
