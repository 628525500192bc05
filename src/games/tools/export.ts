import type { AgentSpec } from "../../match/spec.js";

/** How one type of agent is described for somebody who builds it into another engine, for `export`. */
export interface Blueprint<Rules = unknown> {
  readonly type: string;
  /** In Markdown. `text` makes a user's text safe for that. */
  describe(name: string, agent: AgentSpec, rules: Rules, text: (raw: string) => string): string;
}
