import type { ZodType } from "zod";
import type { Game, Ledger, Problem } from "./game.js";
import type { Rng } from "./rng.js";
import type { Move, Seat, State } from "./state.js";

/** An agent as a config writes it: its type, the handicaps that every agent takes, and its own options. */
export interface AgentSpec {
  readonly type: string;
  readonly mistakeRate?: number;
  readonly without?: readonly string[];
  readonly [option: string]: unknown;
}

/** One player in one game. */
export interface Agent<View extends State = State> {
  /** Must cope with any legal position. `view` lasts until it returns, and changing it harms nothing. */
  choose(view: View, rng: Rng): Move;
  /**
   * For agents that remember earlier turns. One that serves as another's model is shown the start of each
   * of its real turns, maybe several times, and takes it as the result of its own play.
   */
  follow?(view: View): void;
}

/** Takes one line of an agent's reasoning, and facts for `explain --json`. */
export type Explain = (line: string, facts?: Readonly<Record<string, string>>) => void;

export interface AgentContext<Rules = unknown> {
  readonly game: Game<Rules>;
  readonly rules: Rules;
  readonly seat: Seat;
  /** Present only when somebody is asking why. Explaining must not change a move. */
  readonly explain?: Explain;
  /** @internal Where a built-in agent counts what it does, for its game's tables. */
  readonly ledger?: Ledger;
  /** @internal Makes the agent that one of `nested` describes. */
  createAgent(spec: AgentSpec, seat: Seat): Agent;
}

export interface AgentType<Options = unknown, View extends State = State, Rules = unknown> {
  readonly description?: string;
  readonly options?: ZodType<Options>;
  /** Called once for each game. */
  create(options: Options, context: AgentContext<Rules>): Agent<View>;
  /** Why it can't play with these options under these rules, or what to warn of. */
  review?(options: Options, rules: Rules): Problem[];
  /** @internal Options that are themselves agents. */
  readonly nested?: readonly string[];
  /** @internal It is tested to read only what its seat may see and to change nothing, so it needs no copy. */
  readonly direct?: boolean;
}

export function defineAgent<Options, View extends State = State, Rules = unknown>(
  type: AgentType<Options, View, Rules>,
): AgentType<Options, View, Rules> {
  return type;
}
