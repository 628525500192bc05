import type { ClaimVerdict } from "../studies/claims/verdicts.js";
import type { OfVariant, Rows, WithInterval } from "./columns.js";

/** Claims count from 1. */
type OfClaim = OfVariant & { claim: number };

type ClaimRow = OfClaim & { verdict: ClaimVerdict; reason: string; statement: string };

type EvidenceRow = OfClaim &
  Record<"change" | "opponent" | "measure", string> &
  Record<"games" | "without_change" | "with_change", number> &
  WithInterval<"effect"> & {
    /** Empty for a change that is only context. */
    p_holm: number | null;
  };

type SituationRow = OfClaim &
  Record<"opponent" | "situation" | "best_change", string> &
  WithInterval<"effect"> & { share_of_turns: number | null; advice: "change" | "keep" | "no verdict" };

/** Those of `claims`. */
export type ClaimsTables = { claims: Rows<ClaimRow>; evidence: Rows<EvidenceRow>; situations: Rows<SituationRow> };
