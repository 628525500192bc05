import type { Seat, State } from "../contract/state.js";

/** Counts the turns of one game, for states that don't: a turn ends when the other seat is to move. */
export class TurnCounter {
  private begun = 0;
  private lastSeat: Seat | undefined;

  /** The whole turns played so far. It must be shown the state before every move. */
  before({ toMove, turns }: State): number {
    if (toMove !== "chance" && toMove !== this.lastSeat) {
      this.begun++;
      this.lastSeat = toMove;
    }
    return turns ?? Math.max(this.begun - 1, 0);
  }
}
