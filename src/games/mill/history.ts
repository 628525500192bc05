import { scramble } from "../../util/bits.js";

/** The positions since the last placement or removal, the latest first. States share it, as it never changes. */
export interface History {
  /** The stones of the seat to move, and the other's. */
  readonly own: number;
  readonly enemy: number;
  /** How often this position has now come up. */
  readonly count: number;
  /** Of all these positions, in whatever order. */
  readonly hash: number;
  readonly earlier: History | undefined;
}

export function extended(earlier: History | undefined, own: number, enemy: number): History {
  // Turns alternate, so only every second position has the same seat to move.
  let same = earlier?.earlier;
  while (same && (same.own !== own || same.enemy !== enemy)) same = same.earlier?.earlier;
  const hash = ((earlier?.hash ?? 0) + scramble(Math.imul(own, 0x9e3779b1) ^ enemy)) | 0;
  return { own, enemy, count: same ? same.count + 1 : 1, hash, earlier };
}
