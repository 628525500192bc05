import { scramble } from "../../core/bits.js";
import type { Points } from "./board.js";
import { NONE_OPENED, type OpenedMill } from "./reclosing.js";

/** What belongs to one seat. */
export class Side {
  stones: Points = 0;
  /** Turns that closed a mill. */
  mills = 0;
  removals = 0;
  /** The points of the lines closed in its last turn with a removal, for `alternateLines`. */
  lastLines: Points = 0;
  opened: readonly OpenedMill[] = NONE_OPENED;
  shunsFlying = false;

  constructor(public hand: number) {}

  copy(): Side {
    const copy = new Side(this.hand);
    copy.stones = this.stones;
    copy.mills = this.mills;
    copy.removals = this.removals;
    copy.lastLines = this.lastLines;
    copy.opened = this.opened;
    copy.shunsFlying = this.shunsFlying;
    return copy;
  }
}

/** Mixes what the variants remember of a side into a hash. */
export function pastOf({ lastLines, opened }: Side, hash: number): number {
  let mixed = Math.imul(hash, 0x9e3779b1) ^ lastLines;
  for (let i = 0; i < opened.length; i++)
    mixed = scramble(scramble(mixed ^ opened[i].line) ^ opened[i].stones ^ (opened[i].wait << 24));
  return mixed;
}
