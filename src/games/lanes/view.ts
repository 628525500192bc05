import type { Seat, State } from "../../core/state.js";
import type { LanesRules } from "./rules.js";

export interface LanesUnit {
  readonly type: string;
  /** From 0: lane `a` is 0. */
  readonly lane: number;
  /** From 1, nearest the enemy. */
  readonly cell: number;
}

/** What a battle in one lane would bring if it were fought now. */
export interface LanesTrial {
  /** The seat that would break through. */
  readonly winner: Seat | null;
  /** The winner's survivors, each counted as its share of its full hit points. */
  readonly health: number;
  /** What the winner would get on top of the breakthrough. */
  readonly bonusPoints: number;
}

/** A move taken apart. A conversion has only `to`; a pass has neither. */
export interface LanesMoveDetails {
  readonly kind: "deploy" | "jump" | "convert" | "pass";
  readonly from?: LanesUnit;
  readonly to?: LanesUnit;
}

/** What an agent is given in a game of Lanes. The numbers that stand for moves are private. */
export interface LanesView extends State<number> {
  readonly rules: LanesRules;
  readonly toMove: Seat;
  /** From 1. */
  readonly round: number;
  /** Left in this turn. */
  readonly actionPoints: number;
  clone(): LanesView;
  formatMove(move: number): string;
  parseMove(text: string): number | undefined;
  describeMove(move: number): LanesMoveDetails;
  /** By lane, foremost first. */
  units(seat: Seat): LanesUnit[];
  /** The lanes that `seat` broke through last round. */
  heldLanes(seat: Seat): number[];
  /** The board from the side of `seat`, as the design's switches, such as `KI23Wasser`. */
  scan(seat: Seat): string[];
  /** A trial battle between the two grids as they stand in this view. */
  trial(lane: number): LanesTrial;
}
