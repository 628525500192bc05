import type { Rows, WithInterval, YesNo } from "./columns.js";

type ChangeRow = Record<"variant" | "agent" | "column", string> &
  Record<"old" | "new" | "p_holm", number> &
  WithInterval<"change"> & { verdict: "real" | "noise" | "same" | "no verdict" };

/** A feature that was added has no `old`, and one that was removed has no `new`. */
type VerdictRow = Record<"old" | "new", string | null> &
  Record<"old_sure" | "new_sure", YesNo | null> & {
    variant: string;
    feature: string;
    change: "real" | "noise" | "same" | "judged otherwise" | "added" | "removed";
  };

/** Those of `compare`, for two runs. */
export type RunChangeTables = { changes: Rows<ChangeRow & { opponent: string; method: "paired" | "independent" }> };

/** Those of `compare`, for two balances. */
export type BalanceChangeTables = { changes: Rows<ChangeRow & { feature: string }>; verdicts: Rows<VerdictRow> };
