import type { Rng } from "../../../contract/rng.js";
import { nthOf, sizeOf } from "../../../util/small-set.js";
import type { CellSet } from "../rules/spot.js";

/** Values this close are equal. */
export const TIE = 1e-9;

/** A move or a spot for each of `cells`: `base` plus the cell. All gain the same. */
interface Offer {
  readonly gain: number;
  readonly base: number;
  readonly cells: CellSet;
}

/** The best of the candidates offered so far, with all that tie. */
export class Shortlist {
  gain = -Infinity;
  /** How many candidates tie. */
  size = 0;
  /** Every offer since `clear`, kept only for an agent that explains itself. */
  log: Offer[] | undefined;
  /** For a noisy agent: how far off the next value is. */
  error: (() => number) | undefined = undefined;
  private floor = -Infinity;
  /** A base and its cells for each offer that ties, up to `length`. */
  private readonly entries: number[] = [];
  private length = 0;

  constructor(isLogged: boolean) {
    this.log = isLogged ? [] : undefined;
  }

  /** Candidates that gain less than `floor` will be left out. */
  clear(floor = -Infinity): void {
    this.floor = floor;
    this.gain = floor + TIE;
    this.size = 0;
    this.length = 0;
    if (this.log !== undefined) this.log = [];
  }

  /** Whether an offer of this gain, or of less, would change nothing. */
  ignores(gain: number): boolean {
    return gain < this.gain - TIE && this.log === undefined && this.error === undefined;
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
    this.entries[this.length++] = base;
    this.entries[this.length++] = cells;
    this.size += sizeOf(cells);
  }

  /** Uniform among the best. */
  pick(rng: Rng): number {
    let rest = rng.int(this.size);
    for (let i = 0; ; i += 2) {
      const cells = this.entries[i + 1] as CellSet;
      if (rest < sizeOf(cells)) return this.entries[i] + nthOf(cells, rest);
      rest -= sizeOf(cells);
    }
  }
}
