import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import type { Variant } from "../../config/variants.js";
import type { Doubt } from "../../engine/evidence.js";
import type { Session } from "../../engine/session.js";
import type { BalanceConclusion, BalanceOptions, BalanceStudy } from "../balance/balance.js";
import type { SearchOptions } from "../search/options.js";
import type { Appraisal, Question } from "../worth/appraise.js";
import type { CellPlace } from "./cells.js";

/** What `balance --fix` takes. */
export interface FixOptions extends SearchOptions, BalanceOptions {
  /** Types, stats or cells to leave alone, such as `fire` or `*.hp`. */
  readonly lock?: readonly string[];
  /** Whether who beats whom, one against one, may change. */
  readonly freeCounters?: boolean;
  /** The fewest games for each matchup of the final check. What the budget can't pay of them comes on top of it. */
  readonly games?: number;
}

/** A new value for a cell. A text is dice or a span. */
export interface CellEdit extends CellPlace {
  readonly old: number | string;
  readonly value: number | string;
}

/** The table that is to be made fair. */
export interface FixTask {
  readonly plan: Plan;
  readonly variant: Variant;
  readonly agent: string;
  readonly options: FixOptions;
  /** Whether a cell counts, and the copy of the sheet can have another value there. */
  isEditable(cell: CellPlace): boolean;
  /** Nothing where the table would be invalid. */
  settingsWith(edits: readonly CellEdit[]): Promise<Settings | undefined>;
  /** `balance` on the table with these settings, for the one agent. `out` is the folder that will have it. */
  check(
    settings: Settings,
    effort: { games?: number; budget?: number; firstPair?: number },
    out?: string,
  ): BalanceStudy;
}

/** What fresh games showed. A table that is "fairer" is clearly so. One that is "not fixed" is only the nearest that was found. */
export type FixOutcome = "already fair" | "fixed" | "fairer" | "not fixed";

export interface FixResult {
  readonly edits: readonly CellEdit[];
  readonly settings: Settings;
  /** Of the check. */
  readonly conclusion: BalanceConclusion;
  readonly outcome: FixOutcome;
  /** The types that are still not fair. */
  readonly left: readonly { readonly name: string; readonly verdict: string; readonly sure: boolean }[];
  /** Whether more games would hardly find a fault. */
  readonly sure: boolean;
  /** Whether a type is surely off with no number left to try, so that a larger budget wouldn't help. */
  readonly isStuck?: boolean;
  readonly reservation?: Doubt;
  /** How it was checked, for the middle of a sentence. */
  readonly checked: string;
  /** The share of the changes that it considered which would have turned a counter over. */
  readonly turning: number;
  /** What else the user should know of the changed table. */
  readonly remarks: readonly string[];
  /** The results one against one that it changes, in words. */
  readonly turned: readonly string[];
}

/** Changes a table of dealt types, step by step. */
export interface Mender {
  readonly edits: CellEdit[];
  /** The types that won too often at their price however weak they were, and so got the next one. */
  readonly promoted: string[];
  /** How many changes of a stat it has considered, and how many of those would have turned a counter over. */
  readonly tried: Readonly<Record<"all" | "turning", number>>;
  /** Takes what the games say of the table with the present `edits`. Returns whether it has changed any more. */
  step(question: Question, appraisal: Appraisal): Promise<boolean>;
  /** Where no games are left for another step: goes back from a trial to the best values so far. */
  settle?(appraisal: Appraisal): void;
  /** Whether no number of this type is left to try. */
  hasTriedAll?(name: string): boolean;
  /** Gives a type its own values back. */
  restore(name: string): void;
}

/** A way to look for a fair table. */
export interface FixMethod {
  readonly budget: number;
  find(session: Session): Promise<FixResult>;
}
