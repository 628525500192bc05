import type { ZodType } from "zod";
import type { Problem, SteppedGame } from "./game.js";
import type { Rng } from "./rng.js";
import type { Move, Seat, State, Outcome } from "./state.js";

/** One player in one game. */
export interface Agent<View extends State = State> {
  /** Must cope with any legal position. `view` lasts until it returns, and changing it harms nothing. */
  choose(view: View, rng: Rng): Move;
  /** After each game that was played to its end. */
  end?(outcome: Outcome): unknown;
  /**
   * For agents that remember earlier turns. One that serves as another's model is shown the start of each
   * of its real turns, maybe several times, and takes it as the result of its own play.
   */
  follow?(view: View): void;
}

/** One that may answer later, such as a model behind a promise. */
export interface SlowAgent<View extends State = State> extends Omit<Agent<View>, "choose"> {
  /** As that of an `Agent`. */
  choose(view: View, rng: Rng): Move | Promise<Move>;
}

/** Takes one line of an agent's reasoning, and facts for `explain --json`. */
export type Explain = (line: string, facts?: Readonly<Record<string, string>>) => void;

/** What an agent is told as it sits down to a game. */
export interface AgentContext<Rules = unknown> {
  /** The game that is played. */
  readonly game: SteppedGame<Rules>;
  /** Its rules, with every default filled in. */
  readonly rules: Rules;
  /** The agent's own. */
  readonly seat: Seat;
  /** How many the game has under these rules. */
  readonly seats: number;
  /** Present only when somebody is asking why. Explaining must not change a move. */
  readonly explain?: Explain;
}

/** What a config's `type` names: a way to play, with options. */
export interface SlowAgentType<Options = unknown, View extends State = State, Rules = unknown> {
  /** One line about how it plays. */
  readonly description?: string;
  /** The further keys that a config may give it. */
  readonly options?: ZodType<Options>;
  /** Called once for each game. */
  create(options: Options, context: AgentContext<Rules>): SlowAgent<View> | Promise<SlowAgent<View>>;
  /** Called when a thread on which it has played stops. */
  dispose?(): unknown;
  /** Why it can't play with these options under these rules, or what to warn of. */
  review?(options: Options, rules: Rules): Problem[];
}

/** One whose agents answer at once. */
export interface AgentType<Options = unknown, View extends State = State, Rules = unknown> extends SlowAgentType<
  Options,
  View,
  Rules
> {
  /** Called once for each game. */
  create(options: Options, context: AgentContext<Rules>): Agent<View>;
}

/** For the default export of an agent's module. It only helps with types. */
export function defineAgent<Options, View extends State = State, Rules = unknown>(
  type: AgentType<Options, View, Rules>,
): AgentType<Options, View, Rules>;
/** The same, for one that answers with promises. */
export function defineAgent<Options, View extends State = State, Rules = unknown>(
  type: SlowAgentType<Options, View, Rules>,
): SlowAgentType<Options, View, Rules>;
export function defineAgent(type: SlowAgentType): SlowAgentType {
  return type;
}
