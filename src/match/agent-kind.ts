import type { Agent, AgentContext, AgentType } from "../contract/agent.js";
import type { Seat, State } from "../contract/state.js";
import type { Channel } from "./outside.js";

/** Seats the agent that one of an agent's own options describes. It is given the real state of a trial game. */
type SeatNested = (option: string, seat: Seat) => Agent;

/** Marks a listener that keeps only the facts, so that built-in agents can spare their wording. */
export const FACTS_ONLY = Symbol("facts only");

/** What a game tells a built-in agent beyond its context. */
export interface OwnContext extends AgentContext {
  /** The whole turns so far, for states that don't count them. */
  turns(): number;
  /** `moves` grows as the game goes on, and is absent where it began from a typed position. `seed` is drawn from the seat's luck. */
  setup(): { loadouts: readonly unknown[]; seed: number; moves: readonly string[] | undefined };
  /** Only for an agent in a process. */
  connect(): Channel;
}

export interface OwnAgent<View extends State = State> extends Agent<View> {
  /** Shown a position in which a mistake is about to move for it. */
  notice?(view: View): void;
}

/** An agent type, with what only a built-in one may be. */
export interface AgentKind<Options = unknown, View extends State = State, Rules = unknown> extends Omit<
  AgentType<Options, View, Rules>,
  "create"
> {
  /** Options that are themselves agents. */
  readonly nested?: readonly string[];
  /** It is tested to read only what its seat may see and to change nothing, so it needs no copy. */
  readonly direct?: boolean;
  /** Whether it needs `OwnContext.turns` or `OwnContext.setup`. */
  readonly countsTurns?: boolean;
  create(options: Options, context: AgentContext<Rules>, seatNested: SeatNested): OwnAgent<View>;
}
