import type { Rng } from "../../../contract/rng.js";
import { nthOf, sizeOf } from "../../../util/small-set.js";
import type { CellSet } from "../rules/move.js";

/** Values this close are equal. */
export const TIE = 1e-9;

/** A move or a spot for each of `cells`: `base` plus the cell. All gain the same. */
interface Offer {
  readonly gain: number;
  readonly base: number;
  readonly cells: CellSet;
}

/** More than any position has: 48 spots, each with up to 48 targets and 7 other types. */
const CAPACITY = 48 * 56;

/** The best of the candidates offered so far, with all that tie. */
class Shortlist {
  gain = -Infinity;
  /** How many candidates tie. */
  size = 0;
  /** Every offer since `clear`, kept only while an agent is explaining itself. */
  log: Offer[] | undefined = undefined;
  /** While a noisy agent chooses: how far off the next value is. */
  error: (() => number) | undefined = undefined;
  private length = 0;
  private floor = -Infinity;
  private readonly entries = new Int32Array(CAPACITY);

  /** Candidates that gain less than `floor` will be left out. */
  clear(floor = -Infinity): void {
    this.floor = floor;
    this.gain = floor + TIE;
    this.size = 0;
    this.length = 0;
    if (this.log !== undefined) this.log = [];
  }

  offer(gain: number, base: number, cells: CellSet): void {
    if (this.log !== undefined) this.log.push({ gain, base, cells });
    if (this.error !== undefined) this.offerNoisy(gain, base, cells, this.error);
    else if (gain >= this.gain - TIE) this.admit(gain, base, cells);
  }

  private offerNoisy(gain: number, base: number, cells: CellSet, error: () => number): void {
    // Of many moves that change nothing, one would always seem better than staying put, and the AI would fidget.
    const seeming = Math.abs(gain - this.floor) <= 2 * TIE ? gain : gain + error();
    if (seeming >= this.gain - TIE) this.admit(seeming, base, cells);
  }

  private admit(gain: number, base: number, cells: CellSet): void {
    if (gain > this.gain + TIE) {
      this.gain = gain;
      this.size = 0;
      this.length = 0;
    }
    this.entries[this.length++] = (base << 8) | cells;
    this.size += sizeOf(cells);
  }

  /** Uniform among the best. */
  pick(rng: Rng): number {
    let rest = rng.int(this.size);
    for (let i = 0; ; i++) {
      const cells = (this.entries[i] & 255) as CellSet;
      if (rest < sizeOf(cells)) return (this.entries[i] >> 8) + nthOf(cells, rest);
      rest -= sizeOf(cells);
    }
  }
}

/** One is enough for a thread: a decision fills it and picks from it before the next begins. */
export const best = new Shortlist();
