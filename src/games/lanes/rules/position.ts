import type { Outcome, Seat } from "../../../contract/state.js";
import type { CompiledRules } from "./compiled.js";
import type { LanesMove } from "./move.js";
import type { Side } from "./side.js";

/** A jump or conversion, and those before it in the same turn. */
export interface Action {
  readonly move: LanesMove;
  readonly earlier: Action | undefined;
}

/** A game in progress, packed: all that the code which reads one needs. */
export interface Position {
  readonly compiled: CompiledRules;
  readonly toMove: Seat;
  readonly outcome: Outcome | undefined;
  readonly turns: number;
  readonly round: number;
  readonly actionPoints: number;
  readonly actions: Action | undefined;
  side(seat: Seat): Side;
  /** In thousandths. */
  points(side: Side): number;
  /** By how many points `seat` is ahead. */
  lead(seat: Seat): number;
}
