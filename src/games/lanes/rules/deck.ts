import type { Rng } from "../../../contract/rng.js";
import { bitsOf, lowestBit, scramble } from "../../../util/bits.js";
import { type Packing, packingFor } from "./formation.js";
import type { LanesRules } from "./schema.js";

/** Some slots of a deck, a bit each. */
export type SlotSet = number;

export const NO_SLOTS: SlotSet = 0;

export const onlySlot = (slot: number): SlotSet => 1 << slot;
export const hasSlot = (set: SlotSet, slot: number): boolean => ((set >> slot) & 1) === 1;
export const withoutSlot = (set: SlotSet, slot: number): SlotSet => set & ~(1 << slot);
export const firstSlot = (set: SlotSet): number => lowestBit(set);
export const afterFirstSlot = (set: SlotSet): SlotSet => set & (set - 1);
export const slotsIn = (set: SlotSet): number[] => bitsOf(set);

/** The table that decks are made from, and the rules that say how they are used. */
export interface Stock {
  readonly rules: LanesRules;
  readonly typeNames: readonly string[];
  readonly costs: readonly number[];
  readonly isPriced: boolean;
  readonly dealt: number;
  readonly seesCells: boolean;
}

/**
 * The types that one side can have in a game: the whole table, or some that were dealt from it. Each has a slot, from 1,
 * so that a formation and a set of types stay small however large the table is.
 */
export class Deck {
  readonly size: number;
  readonly all: SlotSet;
  readonly packing: Packing;
  /** Tells it from other decks; 0 for the whole table. */
  readonly hash: number;
  /** By slot. Slot 0 is nobody, of type 0. */
  private readonly types: readonly number[];
  private readonly costs: readonly number[];
  private readonly slots: Uint8Array;

  constructor({ rules, typeNames, costs, seesCells }: Stock, types: readonly number[]) {
    this.size = types.length;
    this.all = (2 << this.size) - 2;
    this.packing = packingFor(this.size, rules.cells, seesCells);
    this.types = [0, ...types].sort((a, b) => a - b);
    this.hash = this.size === typeNames.length ? 0 : this.types.reduce((hash, type) => scramble(hash + type));
    this.costs = this.types.map((type) => costs[type]);
    this.slots = new Uint8Array(typeNames.length + 1);
    this.types.forEach((type, slot) => (this.slots[type] = slot));
  }

  typeIn(slot: number): number {
    return this.types[slot];
  }

  /** 0 for a type that it lacks. */
  slotOf(type: number): number {
    return this.slots[type] ?? 0;
  }

  typesIn(set = this.all): number[] {
    return slotsIn(set).map((slot) => this.types[slot]);
  }

  /** The slots of those of these types that it has. */
  slotsOf(types: readonly number[]): SlotSet {
    let set = NO_SLOTS;
    for (const type of types) set |= onlySlot(this.slotOf(type));
    return set & this.all;
  }

  /** In thousandths; 0 where units aren't bought. */
  costIn(slot: number): number {
    return this.costs[slot];
  }

  costing(least: number, most: number): SlotSet {
    let set = NO_SLOTS;
    for (let slot = 1; slot <= this.size; slot++)
      if (this.costs[slot] >= least && this.costs[slot] <= most) set |= onlySlot(slot);
    return set;
  }
}

/** So many different types of the table, each as likely as the next. */
export function dealTypes({ typeNames }: Stock, count: number, rng: Rng): number[] {
  const types = new Set<number>();
  while (types.size < count) types.add(1 + rng.int(typeNames.length));
  return [...types];
}

/** An army gets no unit in this share of its rounds. That is what a unit's strength is measured against. */
export const EMPTY_ROUNDS = 0.2;

/** A type for each round of an army, or 0 for none. It may be limited to some types. */
export function dealArmy({ typeNames, dealt }: Stock, among: readonly number[] | undefined, rng: Rng): number[] {
  const army: number[] = [];
  while (army.length < dealt)
    army.push(rng.next() < EMPTY_ROUNDS ? 0 : among ? rng.pick(among) : 1 + rng.int(typeNames.length));
  return army;
}
