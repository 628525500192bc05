import type { State } from "../contract/state.js";
import { hashText, joinHashes } from "../util/bits.js";

export const EXACT = 0;
export const AT_LEAST = 1;
export const AT_MOST = 2;

const SLOT_BITS = 16;

/** What a search has found out about positions. Entries of earlier searches count as empty, so none carries over. */
export class Transpositions {
  private readonly doubles = new Float64Array(4 << SLOT_BITS);
  private readonly ints = new Int32Array(this.doubles.buffer);
  /** A byte of each slot's key. These fit the processor's cache, and settle most questions without the table. */
  private readonly tags = new Uint8Array(1 << SLOT_BITS);
  private search = 0;

  clear(): void {
    if (++this.search < 2 ** 30) return;
    this.ints.fill(0);
    this.search = 1;
  }

  /** A number for a game's key, or NaN, which equals nothing, if it has none. */
  static keyOf(state: State): number {
    const key = state.key?.() ?? NaN;
    return typeof key === "number" ? key : joinHashes(hashText(key, 1), hashText(key, 2));
  }

  static slotOf(key: number): number {
    return Math.imul(key | 0, 0x9e3779b1) >>> (32 - SLOT_BITS);
  }

  holds(slot: number, key: number): boolean {
    return this.tags[slot] === (key & 255) && this.doubles[4 * slot] === key && this.ints[8 * slot + 4] === this.search;
  }

  value(slot: number): number {
    return this.doubles[4 * slot + 1];
  }

  /** What the value was searched with: a number that must match for it to be of use. */
  horizon(slot: number): number {
    return this.ints[8 * slot + 5];
  }

  bound(slot: number): number {
    return this.ints[8 * slot + 6];
  }

  /** The place of the best move among the legal ones. */
  best(slot: number): number {
    return this.ints[8 * slot + 7];
  }

  store(slot: number, key: number, value: number, horizon: number, bound: number, best: number): void {
    const { doubles, ints } = this;
    this.tags[slot] = key & 255;
    doubles[4 * slot] = key;
    doubles[4 * slot + 1] = value;
    ints[8 * slot + 4] = this.search;
    ints[8 * slot + 5] = horizon;
    ints[8 * slot + 6] = bound;
    ints[8 * slot + 7] = best;
  }
}
