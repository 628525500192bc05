// The one file that knows how the units of a lane are packed.
import { countBelow, countBelowRun, firstRun, lowestOf, only } from "../../../util/small-set.js";
import { MAX_CELLS } from "./limits.js";
import type { CellSet } from "./spot.js";

declare const packed: unique symbol;

/**
 * One side of a lane, as far as a battle can tell: in each place, from the front, the slot that the unit's type has in
 * its side's deck. It is a whole number below 2^40, so it can serve as a key. Only a `Packing` looks inside.
 */
export type Formation = number & { readonly [packed]: true };

export const NOBODY = 0 as Formation;

/** Formations as queues, in which gaps don't count. Each place is a digit. */
export class Packing {
  protected readonly base: number;
  private readonly digits: readonly number[];

  /** `width` is the bits of one place. */
  constructor(protected readonly width: number) {
    this.base = 1 << width;
    this.digits = Array.from({ length: MAX_CELLS + 1 }, (_, place) => 2 ** (width * place));
  }

  /** The place that a unit on this cell has, or would get, among the occupied `cells`. */
  placeOf(cells: CellSet, cell: number): number {
    return countBelow(cells, cell);
  }

  /** The first of the free cells, with all that would give a unit the same place. */
  firstGap(free: CellSet): CellSet {
    return firstRun(free);
  }

  placeOfGap(cells: CellSet, gap: CellSet): number {
    return countBelowRun(cells, gap);
  }

  /** The units from this place on. */
  from(formation: Formation, place: number): Formation {
    return Math.floor(formation / this.digits[place]) as Formation;
  }

  /** 0 where there is no unit. */
  slotAt(formation: Formation, place: number): number {
    return this.from(formation, place) & (this.base - 1);
  }

  /** Slot 0 only makes room. */
  inserted(formation: Formation, place: number, slot: number): Formation {
    return (formation + (this.from(formation, place) * (this.base - 1) + slot) * this.digits[place]) as Formation;
  }

  removed(formation: Formation, place: number): Formation {
    const shrinkage = this.from(formation, place) - this.from(formation, place + 1);
    return (formation - shrinkage * this.digits[place]) as Formation;
  }

  /** With `slot` in a place that has `old`. */
  replaced(formation: Formation, place: number, old: number, slot: number): Formation {
    return (formation + (slot - old) * this.digits[place]) as Formation;
  }

  /** 32 bits that depend on the units and their order. */
  hash(formation: Formation): number {
    let queue = 0;
    for (let place = MAX_CELLS - 1; place >= 0; place--) {
      const slot = this.slotAt(formation, place);
      if (slot !== 0) queue = queue * this.base + slot;
    }
    return queue ^ Math.imul(queue / 2 ** 32, 0x9e3779b1);
  }
}

/** The same numbers by shifts, which are quicker, where a whole lane fits a small integer. */
class ShortPacking extends Packing {
  override from(formation: Formation, place: number): Formation {
    return (formation >> (place * this.width)) as Formation;
  }

  override inserted(formation: Formation, place: number, slot: number): Formation {
    const shift = place * this.width;
    const ahead = formation & ((1 << shift) - 1);
    return (ahead | (slot << shift) | ((formation ^ ahead) << this.width)) as Formation;
  }

  override removed(formation: Formation, place: number): Formation {
    const ahead = (1 << (place * this.width)) - 1;
    return ((formation & ahead) | ((formation >> this.width) & ~ahead)) as Formation;
  }

  override replaced(formation: Formation, place: number, old: number, slot: number): Formation {
    return (formation ^ ((old ^ slot) << (place * this.width))) as Formation;
  }

  override hash(formation: Formation): number {
    return formation;
  }
}

/** For a battle that sees where each unit stands: an empty cell is an empty place. */
class CellPacking extends Packing {
  override placeOf(_: CellSet, cell: number): number {
    return cell;
  }

  override firstGap(free: CellSet): CellSet {
    return only(lowestOf(free));
  }

  override placeOfGap(_: CellSet, gap: CellSet): number {
    return lowestOf(gap);
  }

  override inserted(formation: Formation, place: number, slot: number): Formation {
    return this.replaced(formation, place, 0, slot);
  }

  override removed(formation: Formation, place: number): Formation {
    return this.replaced(formation, place, this.slotAt(formation, place), 0);
  }
}

/** For a deck with so many slots, on lanes of so many cells. */
export function packingFor(slots: number, cells: number, seesCells: boolean): Packing {
  const width = 32 - Math.clz32(slots);
  return seesCells ? new CellPacking(width) : width * cells <= 30 ? new ShortPacking(width) : new Packing(width);
}
