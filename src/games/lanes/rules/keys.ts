import { otherSeat, type Seat } from "../../../contract/state.js";
import { joinHashes, scramble } from "../../../util/bits.js";
import type { Position } from "./position.js";

/** A hash of the position from the side of `seat`. With `concealed`, the enemy counts as the round began. */
export function keyOf(state: Position, seat: Seat, stage: number, concealed: boolean): number {
  const { compiled } = state;
  const own = state.side(seat);
  const enemy = state.side(otherSeat(seat));
  const seen = concealed ? enemy.shown : enemy.grid;
  const mover = concealed ? own : state.side(state.toMove);
  let high = scramble((stage << 15) | (mover.actionPointsLeft << 12) | (own.held << 6) | enemy.held);
  let low = scramble(high + Math.round(state.lead(seat) * 1000));
  // With a target, it matters how near each side is.
  if (compiled.pointsToWin !== 0) high = scramble(high + state.points(own));
  if (compiled.isPriced) {
    high = scramble(high + 2 * own.gold + Number(mover.hasFreeUnit));
    low = scramble(low + (concealed ? enemy.firstGold : enemy.gold));
  }
  for (let i = 0; i < 2 * compiled.lanes; i++) {
    const ours = own.grid.word(i);
    const theirs = seen.word(i);
    high = scramble(scramble(high + ours) ^ theirs);
    low = scramble(scramble(low ^ ours) + theirs);
  }
  return joinHashes(high, low);
}
