import type { Agent, AgentContext, AgentType } from "../contract/agent.js";
import type { Seat, State } from "../contract/state.js";

/** Seats the agent that one of an agent's own options describes. It is given the real state of a trial game. */
export type SeatNested = (option: string, seat: Seat) => Agent;

/** Marks a listener that keeps only the facts, so that built-in agents can spare their wording. */
export const FACTS_ONLY = Symbol("facts only");

/** An agent type, with what only a built-in one may be. */
export interface AgentKind<Options = unknown, View extends State = State, Rules = unknown> extends Omit<
  AgentType<Options, View, Rules>,
  "create"
> {
  /** Options that are themselves agents. */
  readonly nested?: readonly string[];
  /** It is tested to read only what its seat may see and to change nothing, so it needs no copy. */
  readonly direct?: boolean;
  create(options: Options, context: AgentContext<Rules>, seatNested: SeatNested): Agent<View>;
}
