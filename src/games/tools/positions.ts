import type { Seat, State } from "../../contract/state.js";
import type { AgentSpec } from "../../match/spec.js";

/** How a person types a position of this game, for `explain`. */
export interface Positions<Rules = unknown, S extends State = State> {
  /** The start of `seat`'s turn in that round. Throws an `InputError` that names what is impossible. */
  parse(text: string, rules: Rules, round: number, seat: Seat): S;
  /** What the seat to move sees at the start of its turn. */
  format(state: S): { readonly round: number; readonly position: string };
  /** Why this agent can't be asked about a typed position of that round, if it can't. */
  refusal(agent: AgentSpec, round: number): string | undefined;
}
