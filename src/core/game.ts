import type { ZodType } from "zod";
import type { AgentSpec, AgentType } from "./agent.js";
import type { DesignClaims } from "./claims.js";
import type { Diagram } from "./diagram.js";
import type { Blueprint, Positions } from "./porting.js";
import type { Rng } from "./rng.js";
import type { Sheet } from "./sheet.js";
import type { Move, State, Weights } from "./state.js";
import type { Cell, Row } from "./table.js";

/** Something wrong or doubtful in a config, at a path below the part that was looked at. */
export interface Problem {
  readonly path: readonly (string | number)[];
  readonly message: string;
  readonly warning?: boolean;
}

/** The rules of a game, which never change; a `State` is one game under them. */
export interface Game<Rules = unknown, S extends State = State> {
  readonly name: string;
  readonly description?: string;
  /** The `rules` of a config. */
  readonly rules: ZodType<Rules>;
  readonly metrics: readonly string[];
  start(rules: Rules): S;

  /** The metric in which the two sides' difference is the margin of a game. */
  readonly points?: string;
  /** What `without` may name. Those that begin with `unit:` are judged against each other. */
  features?(rules: Rules): readonly string[];
  /** The names and defaults of the weights that `evaluate` takes. */
  readonly weights?: Weights;
  /** Default: whether its states have a `view`. */
  hidesInformation?(rules: Rules): boolean;
  readonly search?: SearchHints<S>;
  /** Rules that are valid but probably not what was meant. */
  review?(rules: Rules): Problem[];

  /** @internal Agents for this game only. They replace a general one of the same name. */
  readonly agents?: Readonly<Record<string, AgentType>>;
  /** @internal */
  readonly bookkeeping?: Bookkeeping<Rules, S>;
  /** @internal Rules that a spreadsheet may hold, by their key. */
  readonly sheets?: Readonly<Record<string, SheetRule>>;
  /** @internal How its unit types fare one against one, for `balance`. */
  duels?(rules: Rules): Row[];
  /** @internal */
  readonly designClaims?: DesignClaims<Rules>;
  /** @internal */
  readonly positions?: Positions<Rules, S>;
  /** @internal */
  readonly blueprint?: Blueprint<Rules>;
  /** @internal */
  readonly diagram?: Diagram<Rules, S>;
}

/** What a game knows about searching it. */
export interface SearchHints<S extends State = State> {
  /** Defaults for `mcts` and `alphabeta`. */
  readonly iterations?: number;
  readonly exploration?: number;
  readonly nodes?: number;
  /** The legal moves that `mcts` need try: one of each set of equivalent moves. */
  moves?(state: S): readonly Move[];
  /** Whether a simulation that began at `root` has gone far enough. */
  settled?(state: S, root: S): boolean;
  /** Plays on from `state`, which it may change, and returns the first seat's prospects from 0 to 1. */
  playout?(state: S, root: S, rng: Rng): number;
}

/** Whole numbers that one side adds up over many games. */
export interface Ledger {
  readonly counts: Float64Array;
}

/** How a game fills tables of its own. */
export interface Bookkeeping<Rules, S> {
  open(rules: Rules): Ledger;
  attach(state: S, firstSeat: Ledger, secondSeat: Ledger): void;
  readonly tables: readonly LedgerTable<Rules>[];
}

export interface LedgerTable<Rules> {
  readonly name: string;
  readonly columns: readonly string[];
  /** For the report: which total to draw, for each game played, against which column. */
  readonly chart: { readonly title: string; readonly by: string; readonly total: string };
  rows(counts: readonly number[], rules: Rules, agent: AgentSpec): Row[];
}

/** A rule that is a table. */
export interface SheetRule {
  read(sheet: Sheet): unknown;
  write(value: unknown): { columns: string[]; rows: Cell[][] };
}

export function defineGame<Rules, S extends State>(game: Game<Rules, S>): Game<Rules, S> {
  return game;
}

export function hidesInformation(game: Game, rules: unknown): boolean {
  return game.hidesInformation?.(rules) ?? game.start(rules).view !== undefined;
}
