import type { Agent } from "../../contract/agent.js";
import type { State } from "../../contract/state.js";
import type { Row } from "../../contract/table.js";
import type { AgentKind } from "../../match/agent-kind.js";
import type { Bookkeeping } from "./bookkeeping.js";
import type { DesignClaims } from "./claims.js";
import type { Diagram } from "./diagram.js";
import type { Blueprint } from "./export.js";
import type { Positions } from "./positions.js";
import type { SheetRule } from "./sheet.js";

/** What a built-in game brings beyond its rules. A plug-in has none of it. */
export interface GameTools<Rules = unknown, S extends State = State> {
  /** Agents for this game only. They replace a general one of the same name. */
  readonly agents?: Readonly<Record<string, AgentKind>>;
  /** Whom a person meets who names no agent. */
  readonly usualAgent?: string;
  /** Holds a direct agent to its `without` on the real state, which it leaves as it was. */
  restrain?(agent: Agent<S>, rules: Rules, features: readonly string[]): Agent<S>;
  readonly bookkeeping?: Bookkeeping<Rules, S>;
  /** Rules that a spreadsheet may hold, by their key. */
  readonly sheets?: Readonly<Record<string, SheetRule>>;
  /** How its unit types fare one against one, for `balance`. */
  duels?(rules: Rules): Row[];
  readonly claims?: DesignClaims<Rules>;
  readonly positions?: Positions<Rules, S>;
  readonly blueprint?: Blueprint<Rules>;
  readonly diagram?: Diagram<Rules, S>;
}
