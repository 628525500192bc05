import type { Verdict } from "../studies/gate/check.js";
import type { CheckResult } from "../studies/gate/verdicts.js";
import type { Rows, WithInterval } from "./columns.js";

type CheckRow = Pick<CheckResult, "check" | "name" | "type" | "variant" | "agent" | "opponent" | "min" | "max"> &
  WithInterval<"estimate", number | null> & {
    verdict: Verdict;
    games: number;
    measure: string;
    more_games: number | null;
    certainty: number;
    false_alarm: number;
    /** Only where types are dealt. */
    unit: string | null;
    /** Only where types are dealt. */
    figure: string | null;
  };

type LookRow = WithInterval<"value", number | null> &
  Record<"lower_bound" | "upper_bound", number | null> & {
    check: number;
    variant: string;
    games: number;
    measure: string;
  };

/** Those of `gate`. */
export type GateTables = { checks: Rows<CheckRow>; path: Rows<LookRow> };
