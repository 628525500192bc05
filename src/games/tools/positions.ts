import type { Seat, State } from "../../contract/state.js";
import type { AgentSpec } from "../../match/spec.js";

export interface TypedPosition {
  readonly position: string;
  readonly round: number;
  /** Whose side it is written from. Its points come first. */
  readonly seat: Seat;
  readonly points?: readonly number[];
}

/** How a person types a position of this game. */
export interface Positions<S extends State = State> {
  /** Turns a new game into the start of that round. Throws an `InputError` that begins with the key that is wrong. */
  setUp(state: S, typed: TypedPosition): void;
  /** At the start of a round, makes it the turn of `seat`. */
  handTo(state: S, seat: Seat): void;
  /** What the seat to move sees at the start of its turn. */
  format(state: S): { readonly round: number; readonly position: string };
  /** Why this agent can't be asked about a typed position of that round, if it can't. */
  refusal(agent: AgentSpec, round: number): string | undefined;
}
