import { scramble } from "../../util/bits.js";
import type { Points } from "./board.js";
import { NONE_OPENED, type OpenedMill } from "./reclosing.js";

/** What is remembered of one seat. It seldom changes, so states share it, and replace it when it does. */
export interface Past {
  /** Turns that closed a mill. */
  readonly mills: number;
  /** The points of the lines closed in its last turn with a removal, for `alternateLines`. */
  readonly lastLines: Points;
  readonly opened: readonly OpenedMill[];
  readonly shunsFlying: boolean;
}

const NO_PAST: Past = { mills: 0, lastLines: 0, opened: NONE_OPENED, shunsFlying: false };

export const NO_PASTS: readonly Past[] = [NO_PAST, NO_PAST];

/** As `{ ...past, ...changes }`, which slows whole games noticeably. */
export const changed = (past: Past, changes: Partial<Past>): Past => ({
  mills: changes.mills ?? past.mills,
  lastLines: changes.lastLines ?? past.lastLines,
  opened: changes.opened ?? past.opened,
  shunsFlying: changes.shunsFlying ?? past.shunsFlying,
});

/** Mixes what the variants remember of a seat into a hash. */
export const hashWith = ({ lastLines, opened }: Past, hash: number): number => {
  let mixed = Math.imul(hash, 0x9e3779b1) ^ lastLines;
  for (let i = 0; i < opened.length; i++)
    mixed = scramble(scramble(mixed ^ opened[i].line) ^ opened[i].stones ^ (opened[i].wait << 24));
  return mixed;
};
