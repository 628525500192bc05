import type { Seat, State } from "../contract/state.js";

/** Counts the turns of one game, for states that don't: a turn ends when another seat is to move. */
export class TurnCounter {
  private begun = 0;
  private lastSeat: Seat | undefined;

  /** Alone, a seat has a turn for each of its moves. */
  constructor(private readonly seats: number) {}

  /** The whole turns played so far. It must be shown the state before every move. */
  before({ toMove, turns }: State): number {
    if (toMove !== "chance" && toMove !== this.lastSeat) {
      this.begun++;
      this.lastSeat = toMove;
    }
    return turns ?? Math.max(this.begun - 1, 0);
  }

  /** It must be told of every move, before it is shown the next state. */
  played(): void {
    if (this.seats === 1) this.lastSeat = undefined;
  }
}
