import type { Rng } from "../../contract/rng.js";
import type { State, Seat } from "../../contract/state.js";
import type { AgentSpec } from "../../match/spec.js";
import type { JsonObject } from "../../util/json.js";

/** A script's moves, turn by turn. */
export type Line = readonly (readonly string[])[];

/** What a game knows about tricks. `start` is where the script's games begin, with it in `seat`. */
export interface TrickGuide<S extends State = State> {
  /** Where types are dealt, a script can't count on any. This is a loadout with a deck that it can count on. */
  withDeck(loadout: unknown, start: S): object | undefined;
  /** A line that is a little different, and legal from end to end. With `isSimple` it has one move a turn. */
  vary(line: Line, start: S, seat: Seat, isSimple: boolean, rng: Rng): Line;
  /** The line without the moves that no longer fit. */
  mend(line: Line, start: S, seat: Seat): Line;
}

/** The points that an agent and its opponent make in one part of the game, in an average game. */
export interface Leak {
  readonly kind: string;
  readonly where: string;
  readonly points: number;
  readonly opponent_points: number;
}

/** One change to an agent. A later one in the same slot replaces it. */
export interface Edit {
  readonly slot: string;
  readonly value: unknown;
}

/** An agent's procedures, laid out for editing by hand. Each choice is a value and its words. */
export interface Playbook {
  readonly situations: readonly { readonly key: string; readonly label: string; readonly procedure: string }[];
  readonly procedures: Readonly<Record<string, { readonly steps: readonly JsonObject[]; readonly deploy?: string }>>;
  readonly choices: Readonly<Record<"unit" | "from" | "jump", readonly (readonly [string, string])[]>>;
}

/** How one type of agent can be changed, for `improve`. */
export interface Editor<Rules = unknown, S extends State = State> {
  readonly type: string;
  playbook(agent: AgentSpec, rules: Rules): Playbook;
  /** What `--keep` may name. */
  parts(agent: AgentSpec): string[];
  /** A random edit of the agent as it is now, and the part that it changes. */
  propose(agent: AgentSpec, start: S, rng: Rng): Edit & { readonly part: string };
  /** The edits that make it less predictable. Their worth shows only in a fresh search for tricks. */
  veil(agent: AgentSpec): (Edit & { readonly part: string })[];
  /** The edit that makes it a little less predictable still, at some cost in strength. */
  blur(agent: AgentSpec): Edit & { readonly part: string };
  apply(agent: AgentSpec, edits: readonly Edit[]): AgentSpec;
  /** As a sentence, for the agent as it is before this edit. */
  inWords(agent: AgentSpec, edit: Edit, rules: Rules): string;
}

/** A way to change an agent's strength: its options at each setting, each further from the agent than the one before. */
export type Dial = readonly Readonly<JsonObject>[];

/** What a game offers for difficulty levels. */
export interface Levelling<Rules = unknown> {
  /** To weaken this agent without making it look broken. */
  gentle(agent: AgentSpec, rules: Rules): Dial;
  stronger(agent: AgentSpec, rules: Rules): Dial;
}
