import { EMPTY, including, lowestOf, membersOf, minus } from "../../../util/small-set.js";
import { afterFirstSlot, firstSlot, NO_SLOTS, slotsIn } from "../rules/deck.js";
import type { Formation } from "../rules/formation.js";
import type { Side } from "../rules/side.js";
import type { CellSet, LaneSet } from "../rules/spot.js";
import { TIE } from "./shortlist.js";
import type { LaneValue } from "./value.js";

/** What one turn could buy. */
export interface Basket {
  /** In the order of purchase. */
  readonly slots: readonly number[];
  readonly gain: number;
}

/** A lane as it would stand after some purchases. Baskets have many of these in common. */
interface Draft {
  readonly lane: number;
  readonly formation: Formation;
  readonly cells: CellSet;
  readonly value: number;
  /** By slot: with one more such unit, in its best place. */
  readonly next: (Draft | undefined)[];
}

/** Fills baskets for the mover, whose new units go into some lanes. */
export class Baskets {
  private readonly drafts: readonly Draft[];
  /** A purchase must gain this much. Gold that lapses is better spent on a unit that may help later. */
  private readonly least: number;
  private readonly bestGains = new Map<number, number>();

  constructor(
    private readonly side: Side,
    private readonly value: LaneValue,
    lanes: LaneSet,
  ) {
    this.least = side.compiled.rules.savings ? TIE : -TIE;
    this.drafts = membersOf(lanes).map((lane) => {
      const formation = side.grid.formationIn(lane);
      value.turnTo(lane);
      return { lane, formation, cells: side.grid.cellsIn(lane), value: value.of(formation), next: [] };
    });
  }

  /** One for each type that could be bought first, but for those that aren't worth buying. */
  all(gold: number): Basket[] {
    return slotsIn(this.side.usable() & this.side.payable(gold))
      .map((first) => this.filled(first, gold))
      .filter(({ slots, gain }) => slots.length > 0 && gain >= this.least);
  }

  bestGain(gold: number): number {
    let gain = this.bestGains.get(gold);
    if (gain === undefined) this.bestGains.set(gold, (gain = Math.max(0, ...this.all(gold).map((each) => each.gain))));
    return gain;
  }

  /** After the first purchase, the rest of the gold goes to whatever gains most for its price. */
  private filled(first: number, purse: number): Basket {
    const { side } = this;
    const { deck } = side.grid;
    const drafts = this.drafts.slice();
    const slots: number[] = [];
    let gain = 0;
    let gold = purse;
    let { hasFreeUnit } = side;
    for (let slot = first; slot !== 0;) {
      const at = this.bestLane(drafts, slot);
      if (at < 0) break;
      gain += this.gainIn(drafts[at], slot);
      drafts[at] = this.withUnit(drafts[at], slot);
      slots.push(slot);
      gold -= deck.costIn(slot);
      hasFreeUnit ||= deck.costIn(slot) === 0;
      slot = this.bestBuy(drafts, side.usable() & side.payable(gold, hasFreeUnit));
    }
    return { slots, gain };
  }

  /** 0 where none of these is worth buying. */
  private bestBuy(drafts: readonly Draft[], slots: number): number {
    let best = 0;
    let bestRate = -Infinity;
    for (let rest = slots; rest !== NO_SLOTS; rest = afterFirstSlot(rest)) {
      const slot = firstSlot(rest);
      const at = this.bestLane(drafts, slot);
      const gain = at < 0 ? -Infinity : this.gainIn(drafts[at], slot);
      // A unit that costs nothing comes first.
      const rate = gain / (this.side.grid.deck.costIn(slot) || 1e-6);
      if (gain < this.least || rate <= bestRate) continue;
      best = slot;
      bestRate = rate;
    }
    return best;
  }

  /** Its place among the drafts; −1 where all are full. */
  private bestLane(drafts: readonly Draft[], slot: number): number {
    let best = -1;
    for (let at = 0; at < drafts.length; at++) {
      if (drafts[at].cells === this.side.compiled.allCells) continue;
      if (best < 0 || this.gainIn(drafts[at], slot) > this.gainIn(drafts[best], slot)) best = at;
    }
    return best;
  }

  private gainIn(draft: Draft, slot: number): number {
    return this.withUnit(draft, slot).value - draft.value;
  }

  private withUnit(draft: Draft, slot: number): Draft {
    return (draft.next[slot] ??= this.placed(draft, slot));
  }

  private placed({ lane, formation, cells }: Draft, slot: number): Draft {
    const { packing } = this.side.grid.deck;
    let best = formation;
    let bestValue = -Infinity;
    let bestCell = 0;
    this.value.turnTo(lane);
    for (let free = minus(this.side.compiled.allCells, cells); free !== EMPTY;) {
      const gap = packing.firstGap(free);
      const longer = packing.inserted(formation, packing.placeOfGap(cells, gap), slot);
      const value = this.value.of(longer);
      free = minus(free, gap);
      if (value <= bestValue) continue;
      best = longer;
      bestValue = value;
      bestCell = lowestOf(gap);
    }
    return { lane, formation: best, cells: including(cells, bestCell), value: bestValue, next: [] };
  }
}
