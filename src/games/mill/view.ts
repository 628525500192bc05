import type { Seat, State } from "../../core/state.js";
import type { MillRules } from "./rules.js";

/** A move taken apart, with points named as in `d2`. */
export interface MillMoveDetails {
  readonly kind: "place" | "slide" | "fly" | "remove";
  /** The point that a stone leaves, or is removed from. */
  readonly from?: string;
  readonly to?: string;
}

/** What an agent is given in a game of Mill. The numbers that stand for moves are private. */
export interface MillView extends State<number> {
  readonly rules: MillRules;
  readonly toMove: Seat;
  /** How many stones the seat to move has yet to remove in this turn. */
  readonly removalsDue: number;
  clone(): MillView;
  formatMove(move: number): string;
  parseMove(text: string): number | undefined;
  describeMove(move: number): MillMoveDetails;
  /** The points with a stone of `seat`. */
  stones(seat: Seat): string[];
  inHand(seat: Seat): number;
  /** The lines of three that `seat` fills. */
  mills(seat: Seat): string[][];
}
