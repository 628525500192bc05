import type { Seat, State } from "../../contract/state.js";
import type { MillRules } from "./rules.js";

/** A move taken apart, with points named as in `d2`. */
export interface MillMoveDetails {
  /** What the move does. */
  readonly kind: "place" | "slide" | "fly" | "remove";
  /** The point that a stone leaves, or is removed from. */
  readonly from?: string;
  /** The point that a stone comes to. */
  readonly to?: string;
}

/** What an agent is given in a game of Mill. The numbers that stand for moves are private. */
export interface MillView extends State<number> {
  /** With every default filled in. */
  readonly rules: MillRules;
  /** Mill has no chance moves. */
  readonly toMove: Seat;
  /** How many stones the seat to move has yet to remove in this turn. */
  readonly removalsDue: number;
  /** A copy to try moves on. */
  clone(): MillView;
  /** Such as `d2`, `d2-d3` or `xa1`. */
  formatMove(move: number): string;
  /** The move that such a text means, legal or not. */
  parseMove(text: string): number | undefined;
  /** What a legal move would do here. */
  describeMove(move: number): MillMoveDetails;
  /** The points with a stone of `seat`. */
  stones(seat: Seat): string[];
  /** The stones that `seat` has yet to place. */
  inHand(seat: Seat): number;
  /** The lines of three that `seat` fills. */
  mills(seat: Seat): string[][];
}
