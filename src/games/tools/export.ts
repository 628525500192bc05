import type { Explain } from "../../contract/agent.js";
import type { Rng } from "../../contract/rng.js";
import type { AgentSpec } from "../../match/spec.js";
import type { TypedPosition } from "./positions.js";

/** Luck that may be trying every way that it can go. */
export interface Draws extends Rng {
  /** An agent says where it stands in its turn. What follows must depend on that alone, and not on the draws so far. */
  reach?(place: string): void;
}

/** How one type of agent is described for somebody who builds it into another engine, for `export`. */
export interface Blueprint<Rules = unknown> {
  readonly type: string;
  /** The types that ai.js can hold, and the built file that it is made from. */
  readonly portable: { readonly types: readonly string[]; readonly file: string };
  /** The moves of one whole turn, each as it is decided, from a position alone. */
  turn(agent: AgentSpec, rules: Rules, typed: TypedPosition, rng: Rng, explain?: Explain): Iterable<string>;
  /** In Markdown. `text` makes a user's text safe for that. */
  describe(name: string, agent: AgentSpec, rules: Rules, text: (raw: string) => string): string;
}
