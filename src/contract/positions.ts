import type { Seat, State } from "./state.js";

/** A position as a config's `start` or `explain --position` gives it. */
export interface TypedPosition {
  /** In the game's own notation. */
  readonly position: string;
  /** The round that begins in it, from 1. */
  readonly round: number;
  /** Whose side it is written from. */
  readonly seat: Seat;
  /** First those of `seat`. */
  readonly points?: readonly number[];
}

/** How a person types a position of this game. */
export interface Positions<S extends State = State> {
  /** Turns a new game into the start of that round. Throws an `InputError` that says what is wrong with it. */
  setUp(state: S, typed: TypedPosition): void;
  /** At the start of a round, makes it the turn of `seat`. */
  handTo(state: S, seat: Seat): void;
  /** What the seat to move sees at the start of its turn. */
  format(state: S): { readonly round: number; readonly position: string };
}
