import type { Outcome, Seat } from "../../../contract/state.js";
import type { CompiledRules } from "./compiled.js";
import type { Side } from "./side.js";

/** A game in progress: all that the code which reads one needs. */
export interface Position {
  readonly compiled: CompiledRules;
  readonly toMove: Seat;
  readonly outcome: Outcome | undefined;
  readonly turns: number;
  readonly round: number;
  side(seat: Seat): Side;
  /** In thousandths. */
  points(side: Side): number;
  /** By how many points `seat` is ahead. */
  lead(seat: Seat): number;
}
