import type { Row } from "../../contract/table.js";
import type { AgentSpec } from "../../match/spec.js";

/** Whole numbers that one side adds up over many games. */
export interface Ledger {
  readonly counts: Float64Array;
}

/** How a game fills tables of its own. */
export interface Bookkeeping<Rules, S> {
  open(rules: Rules): Ledger;
  attach(state: S, firstSeat: Ledger, secondSeat: Ledger): void;
  readonly tables: readonly LedgerTable<Rules>[];
}

export interface LedgerTable<Rules> {
  readonly name: string;
  readonly columns: readonly string[];
  /** For the report: which total to draw, for each game played, against which column. */
  readonly chart: { readonly title: string; readonly by: string; readonly total: string };
  rows(counts: readonly number[], rules: Rules, agent: AgentSpec): Row[];
}
