import type { AgentSpec } from "./agent.js";
import type { Seat, State } from "./state.js";

/** How a person types a position of this game, for `explain`. */
export interface Positions<Rules = unknown, S extends State = State> {
  /** The start of `seat`'s turn in that round. Throws an `InputError` that names what is impossible. */
  parse(text: string, rules: Rules, round: number, seat: Seat): S;
  /** What the seat to move sees at the start of its turn. */
  format(state: S): { readonly round: number; readonly position: string };
  /** Why this agent can't be asked about a typed position of that round, if it can't. */
  refusal(agent: AgentSpec, round: number): string | undefined;
}

/** How one type of agent is described for somebody who builds it into another engine, for `export`. */
export interface Blueprint<Rules = unknown> {
  readonly type: string;
  /** In Markdown. `text` makes a user's text safe for that. */
  describe(name: string, agent: AgentSpec, rules: Rules, text: (raw: string) => string): string;
}
