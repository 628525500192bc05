import type { Seat, State } from "../../contract/state.js";
import type { AgentSpec } from "../../match/spec.js";

/** A game's own columns of timeline.csv. All are text. */
export interface TimelineColumns<S extends State = State> {
  readonly columns: readonly string[];
  /** What an agent is about to do, in a word, as its turn begins. */
  plan(state: S, agent: AgentSpec): string;
  /** After a round, given the plans of the agent and of its opponent. */
  cells(state: S, agentSeat: Seat, plans: readonly string[]): string[];
}
