import type { ZodType } from "zod";
import type { Rng } from "./rng.js";
import { type Move, movesOf, type State, type Weights } from "./state.js";

/** Something wrong or doubtful in a config, at a path below the part that was looked at. */
export interface Problem {
  /** The keys that lead to the value. */
  readonly path: readonly (string | number)[];
  /** What is wrong with it. */
  readonly message: string;
  /** Whether the config may be played all the same. */
  readonly warning?: boolean;
}

/** The rules of a game, which never change; a `State` is one game under them. */
export interface Game<Rules = unknown, S extends State = State, Loadout = unknown> {
  /** What records call it. */
  readonly name: string;
  /** One line about it. */
  readonly description?: string;
  /** The `rules` of a config. */
  readonly rules: ZodType<Rules>;
  /** The names of the figures that `State.metrics` gives. */
  readonly metrics: readonly string[];
  /** A new game, which shares nothing with an earlier one. A game with a `loadout` is always given both, seat 1's first. */
  start(rules: Rules, setup?: { readonly loadouts: readonly Loadout[]; readonly seed?: number }): S;

  /** What belongs to a contestant rather than to a seat, such as a deck. Each agent of a config may have one. */
  readonly loadout?: ZodType<Loadout>;
  /** The metric in which the two sides' difference is the margin of a game. */
  readonly points?: string;
  /** What `without` may name. Those that begin with `unit:` are judged against each other. */
  features?(rules: Rules): readonly string[];
  /** The names and defaults of the weights that `evaluate` takes. */
  readonly weights?: Weights;
  /** Default: whether its states have a `view`. */
  hidesInformation?(rules: Rules): boolean;
  /** Whether the `isLegal` of its states is the fast path that `State` describes. */
  readonly hasIsLegal?: boolean;
  /** Budgets and guidance for the search agents. */
  readonly search?: SearchHints<S>;
  /** Rules that are valid but probably not what was meant. */
  review?(rules: Rules): Problem[];
}

/** What a game knows about searching it. */
export interface SearchHints<S extends State = State> {
  /** The default for that option of `mcts`. */
  readonly iterations?: number;
  /** The default for that option of `mcts`. */
  readonly exploration?: number;
  /** The default for that option of `alphabeta`. */
  readonly nodes?: number;
  /** The legal moves that `mcts` need try: one of each set of equivalent moves. */
  moves?(state: S): readonly Move[];
  /** Whether a simulation that began at `root` has gone far enough. */
  settled?(state: S, root: S): boolean;
  /** Plays on from `state`, which it may change, and returns the first seat's prospects from 0 to 1. */
  playout?(state: S, root: S, rng: Rng): number;
}

/** For the default export of a game's module. It only helps with types. */
export function defineGame<Rules, S extends State, Loadout = unknown>(
  game: Omit<Game<Rules, S, Loadout>, "start"> & {
    start(rules: Rules, setup: { readonly loadouts: readonly Loadout[]; readonly seed: number }): S;
  },
): Game<Rules, S, Loadout> {
  return game;
}

/** The loadout of a contestant that names none: the game's default, if it has one. */
export function usualLoadout({ loadout }: Game): unknown {
  return loadout?.safeParse(undefined).data ?? loadout?.safeParse({}).data;
}

/** The same game, with these loadouts wherever it is started without any. */
export function equipped(game: Game, loadouts: readonly unknown[]): Game {
  return game.loadout ? { ...game, start: (rules, setup = { loadouts }) => game.start(rules, setup) } : game;
}

/** The position in which a game begins. It also shows which optional members the game's states have. */
export function startOf(game: Game, rules: unknown): State {
  return game.start(rules);
}

/** Whether it reads the `seed` that it is started with. */
export function rollsDice(game: Game, rules: unknown, loadouts: readonly unknown[]): boolean {
  let isRead = false;
  game.start(rules, {
    loadouts,
    get seed() {
      isRead = true;
      return 0;
    },
  });
  return isRead;
}

export function hidesInformation(game: Game, rules: unknown): boolean {
  return game.hidesInformation?.(rules) ?? startOf(game, rules).view !== undefined;
}

/** `move` may be anything that an agent returned. */
export function isLegal(game: Game, state: State, move: Move): boolean {
  return game.hasIsLegal
    ? (state as State & { isLegal(move: Move): boolean }).isLegal(move)
    : movesOf(state).includes(move);
}
