import type { Agent } from "../../contract/agent.js";
import type { Problem } from "../../contract/game.js";
import type { State } from "../../contract/state.js";
import type { Row } from "../../contract/table.js";
import type { AgentKind } from "../../match/agent-kind.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Bookkeeping } from "./bookkeeping.js";
import type { DesignClaims } from "./claims.js";
import type { Diagram } from "./diagram.js";
import type { Blueprint } from "./export.js";
import type { Inequality } from "./inequality.js";
import type { Positions } from "./positions.js";
import type { RuleModule } from "./rule-module.js";
import type { TrickGuide, Leak, Editor, Levelling } from "./searches.js";
import type { SheetRule, UnitSheetRule } from "./sheet.js";
import type { TimelineColumns } from "./timeline.js";

/** What a built-in game brings beyond its rules. A plug-in has none of it. */
export interface GameTools<Rules = unknown, S extends State = State> {
  /** Agents for this game only. They replace a general one of the same name. */
  readonly agents?: Readonly<Record<string, AgentKind>>;
  /** Whom a person meets who names no agent. */
  readonly usualAgent?: string;
  /** Holds a direct agent to its `without` on the real state, which it leaves as it was. */
  restrain?(agent: Agent<S>, rules: Rules, features: readonly string[]): Agent<S>;
  /** Takes apart moves that other programs write as one. */
  splitMoves?(text: string): string[];
  readonly bookkeeping?: Bookkeeping<Rules, S>;
  /** Rules that a spreadsheet may hold, by their key. */
  readonly sheets?: { readonly units: UnitSheetRule; readonly elements: SheetRule };
  readonly ruleModule?: RuleModule<Rules>;
  /** What is wrong with a loadout under these rules, and the features that it leaves out. */
  readonly loadouts?: {
    review(loadout: never, rules: Rules): Problem[];
    lacks(loadout: never, rules: Rules): string[];
  };
  readonly timeline?: TimelineColumns<S>;
  /** Whether a stat of the unit table plays a part under these rules. */
  usesStat?(rules: Rules, stat: string): boolean;
  /** How its unit types fare one against one, for `balance`. */
  duels?(rules: Rules): Row[];
  /** Why its unit types can't be judged as equals for this agent, if they can't. */
  inequality?(rules: Rules, agent: string, loadout: never): Inequality | undefined;
  /** What is odd in these rules, for the reader of any result. */
  remarks?(rules: Rules): Readonly<Record<"headline" | "advice" | "evidence", string>>[];
  /** Rules without what plays no part in a game. */
  essence?(rules: Rules): object;
  /** Rules that findings depend on and that are only our guess, to be mentioned where a config leaves them open. */
  readonly assumptions?: readonly Readonly<Record<"rule" | "headline" | "advice" | "evidence", string>>[];
  /** What `init` asks a designer: the rules that change verdicts most. One without answers takes a whole number. */
  readonly questions?: readonly {
    readonly rule: string;
    readonly question: string;
    readonly answers?: Readonly<Record<string, string>>;
  }[];
  /** The rules that its design states. All others are our assumptions. */
  readonly givenRules?: readonly string[];
  /** What an agent does where it has no value at this path of its options. */
  impliedOption?(agent: AgentSpec, path: readonly string[]): unknown;
  readonly tricks?: TrickGuide<S>;
  /** Where an agent makes and loses its points, from both sides' ledgers of so many games. */
  leaks?(own: readonly number[], other: readonly number[], games: number, rules: Rules, agent: AgentSpec): Leak[];
  readonly editor?: Editor<Rules, S>;
  readonly levelling?: Levelling<Rules>;
  readonly claims?: DesignClaims<Rules>;
  readonly positions?: Positions<S>;
  readonly blueprint?: Blueprint<Rules>;
  readonly diagram?: Diagram<S>;
}
