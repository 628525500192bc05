import type { Seat, State } from "../../contract/state.js";
import type { LanesLoadout } from "./rules/loadout.js";
import type { LanesRules } from "./rules/schema.js";

/** A unit on a grid. */
export interface LanesUnit {
  /** As the rules name it. */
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
  /** The winner's survivors, each as its share of its full hit points. Where units are bought or dealt, a strong type counts more. */
  readonly health: number;
  /** What the winner would get on top of the breakthrough. */
  readonly bonusPoints: number;
}

/** A move taken apart. A conversion has only `to`; a pass has neither. */
export interface LanesMoveDetails {
  /** What the move does. */
  readonly kind: "deploy" | "jump" | "convert" | "pass";
  /** The unit before a jump. */
  readonly from?: LanesUnit;
  /** The unit after the move. */
  readonly to?: LanesUnit;
}

/** What an agent is given in a game of Lanes. The numbers that stand for moves are private. */
export interface LanesView extends State<number> {
  /** With every default filled in. */
  readonly rules: LanesRules;
  /** Lanes has no chance moves. */
  readonly toMove: Seat;
  /** From 1. */
  readonly round: number;
  /** Left in this turn. */
  readonly actionPoints: number;
  /** A copy to try moves on. Its battles go by mean damage. */
  clone(): LanesView;
  /** As `legalMoves().includes(move)`, but quick. */
  isLegal(move: number): boolean;
  /** Such as `fire@a2`, `a2-b1`, `a2=water` or `pass`. */
  formatMove(move: number): string;
  /** The move that such a text means, legal or not. */
  parseMove(text: string): number | undefined;
  /** What a legal move would do here. */
  describeMove(move: number): LanesMoveDetails;
  /** By lane, foremost first. */
  units(seat: Seat): LanesUnit[];
  /** The action points that `seat` gets each turn, and the types that it may use: its deck, where one is dealt. */
  loadout(seat: Seat): Required<LanesLoadout>;
  /** What `seat` has left to spend in this round; 0 where units have no costs. */
  gold(seat: Seat): number;
  /** Whether a legal move is the last of its turn. Where units are bought, a deployment needn't be. */
  endsTurn(move: number): boolean;
  /** The lanes that `seat` broke through last round. */
  heldLanes(seat: Seat): number[];
  /** The board from the side of `seat`, as the design's switches, such as `KI23Wasser`. */
  scan(seat: Seat): string[];
  /** A trial battle between the two grids as they stand in this view. */
  trial(lane: number): LanesTrial;
}
