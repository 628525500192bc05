import type { Rng } from "./rng.js";

/** Code counts seats from 0; files and messages count them from 1. */
export type Seat = number;
/** One of `legalMoves()`. */
export type Move = number | string;
/** What each feature of a position is worth to `evaluate`. */
export type Weights = Readonly<Record<string, number>>;

/** How a game ended: with a `winner`, or with `scores`. */
export type Outcome = {
  /** A word for endings.csv. */
  readonly reason?: string;
} & (
  | {
      /** `null` for a draw, or for a game that is played alone and lost. */
      readonly winner: Seat | null;
      readonly scores?: undefined;
    }
  | {
      /** A number for each seat. The highest is first in place. */
      readonly scores: readonly number[];
      readonly winner?: undefined;
    }
);

/** The `reason` of a game that an agent lost by a fault of its process. */
export const FORFEIT = "forfeit";

/** One game in progress. The first six members are all that a game needs; the rest add abilities. */
export interface State<M extends Move = Move> {
  /** Who picks the next move. */
  readonly toMove: Seat | "chance";
  /** `undefined` while playing. */
  readonly outcome: Outcome | undefined;
  /** Never empty while playing, and no move twice. */
  legalMoves(): readonly M[];
  /** Changes this state. It is only ever given a legal move. */
  play(move: M): void;
  /** A copy that shares nothing that `play` changes. */
  clone(): State<M>;
  /** A finite number for each of the game's `metrics`. They are kept to three decimals. */
  metrics(seat: Seat): Readonly<Record<string, number>>;

  /** The position, for people. */
  toString?(): string;
  /** Default: `String(move)`. */
  formatMove?(move: M): string;
  /** The move that a text means, legal or not. Default: the legal move that is written so. */
  parseMove?(text: string): M | undefined;
  /** The rule that a move breaks, given one that isn't legal here. */
  whyIllegal?(text: string): string;
  /** Whole turns played by all seats together. Default: a turn ends when another seat is to move. */
  readonly turns?: number;
  /** The relative chance of each of `legalMoves()` when chance is to move. Default: equal. */
  chanceWeights?(): readonly number[];
  /** Which of the game's `features` a move uses. */
  features?(move: M): readonly string[];
  /** How good the position is for `seat`. With two seats, the other's value is the negative. Alone, it is compared with `scores`. */
  evaluate?(seat: Seat, weights: Weights): number;
  /** Equal only for positions with the same future, so it covers any history that the rules look at. */
  key?(): number | string;
  /** An independent, playable state that depends only on what `seat` knows, with hidden facts drawn from `rng`. */
  view?(seat: Seat, rng: Rng): State<M>;
  /** Equal for the positions that `seat` can't tell apart. Needed with `view`. */
  infoKey?(seat: Seat): number | string;

  /** What `seat` knows, as JSON, with no invented facts. It is what an agent in another process gets. */
  observe?(seat: Seat): unknown;
  /** For a game that rolls its own dice: replaces all its future luck. */
  reseed?(seed: number): void;
  /** Fast path: a uniformly random legal move. */
  randomMove?(rng: Rng): M;
  /** Fast path: from now on, here and in copies, `seat` may not use these features while it has another move. */
  forbid?(seat: Seat, features: readonly string[]): void;
}

/** On a state that often has no use for its seed: that seed once it has rolled a die with it, and 0 until then. */
export const ROLLED = Symbol("rolled");

/** In a game of two seats. */
export const otherSeat = (seat: Seat): Seat => seat ^ 1;

export function viewOf(state: State, seat: Seat, rng: Rng): State {
  return reseeded(state.view ? state.view(seat, rng) : state.clone(), rng);
}

/** The position after a move, as a copy. */
export const after = <S extends State>(state: S, move: Move): S => {
  const next = state.clone() as S;
  next.play(move);
  return next;
};

export const drawSeed = (rng: Rng): number => rng.int(2 ** 31);

/** Takes a copy, which must not know the dice of the real game. */
export function reseeded(copy: State, rng: Rng): State {
  copy.reseed?.(drawSeed(rng));
  return copy;
}

export function randomMove(state: State, rng: Rng): Move {
  return state.randomMove ? state.randomMove(rng) : rng.pick(movesOf(state));
}

export function chanceMove(state: State, rng: Rng): Move {
  const moves = movesOf(state);
  const weights = state.chanceWeights?.();
  if (!weights) return rng.pick(moves);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (weights.length !== moves.length || !(total > 0 && total < Infinity) || weights.some((weight) => weight < 0)) {
    throw new Error("chanceWeights() must give a number of 0 or more for each legal move, and not only zeros");
  }
  let rest = rng.next() * total;
  const index = weights.findIndex((weight) => (rest -= weight) < 0);
  return moves[index >= 0 ? index : weights.findLastIndex((weight) => weight > 0)];
}

/** The legal moves of a game that isn't over. */
export function movesOf(state: State): readonly Move[] {
  const moves = state.legalMoves();
  if (moves.length === 0) throw new Error("legalMoves() is empty, but the game has no outcome");
  return moves;
}
