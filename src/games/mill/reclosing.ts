import { LINES_AT, type Points } from "./board.js";
import { type MillMove, originOf, targetOf } from "./move.js";

/** A mill that a player has opened, and may not close again yet. */
export interface OpenedMill {
  readonly line: Points;
  /** Where its stones stand now: fewer than three once one has been taken. */
  readonly stones: Points;
  /** Other turns still to make. */
  readonly wait: number;
}

export const NONE_OPENED: readonly OpenedMill[] = [];

/** After a player's turn from `from` to `to`; `own` are their stones before it. */
export function openedAfter(
  opened: readonly OpenedMill[],
  own: Points,
  from: number,
  to: number,
  delay: number,
): readonly OpenedMill[] {
  const moved = (stones: Points): Points => ((stones >> from) & 1 ? stones ^ (1 << from) ^ (1 << to) : stones);
  const after = opened
    .filter(({ wait }) => wait > 1)
    .map(({ line, stones, wait }) => ({ line, stones: moved(stones), wait: wait - 1 }));
  for (const line of LINES_AT.subarray(2 * from, 2 * from + 2)) {
    if ((own & line) === line) after.push({ line, stones: moved(line), wait: delay });
  }
  return after;
}

export function openedAfterLoss(opened: readonly OpenedMill[], point: number): readonly OpenedMill[] {
  return opened.map((mill) => ({ ...mill, stones: mill.stones & ~(1 << point) }));
}

/** Whether a move closes a mill that has to wait, and no other. With `byLine`, any stones on the line are that mill. */
function isBarred(opened: readonly OpenedMill[], own: Points, from: number, to: number, byLine: boolean): boolean {
  const after = (own & ~(1 << from)) | (1 << to);
  const closed = [LINES_AT[2 * to], LINES_AT[2 * to + 1]].filter((line) => (after & line) === line);
  const waits = (line: Points): boolean =>
    opened.some((mill) => mill.line === line && (byLine || (mill.stones ^ (1 << from) ^ (1 << to)) === line));
  return closed.length > 0 && closed.every(waits);
}

export function withoutBarred(
  moves: MillMove[],
  opened: readonly OpenedMill[],
  own: Points,
  byLine: boolean,
): MillMove[] {
  return moves.filter((move) => !isBarred(opened, own, originOf(move), targetOf(move), byLine));
}
