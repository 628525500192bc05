import type { Formation } from "../rules/formation.js";
import type { Field, LaneOutcome } from "./field.js";

/** Formations of up to this many bits index a table; longer ones share a cache. */
const TABLE_BITS = 10;
/** A module sees cells, so far more of its lanes differ, and each takes longer to fight. */
const CACHE_BITS = { first: 10, builtIn: 19, module: 20 };
const MOST_IN_TABLE = 0xffff;
const MOST_SHARED = 1 << 17;
const NO_TABLE = new Uint16Array(0);

/** The short formations of most battles come first, so that their part of the table stays in the processor's cache. */
const tableSlotOf = (own: Formation, enemy: Formation): number =>
  ((own >> 6) << (TABLE_BITS + 6)) | (enemy << 6) | (own & 63);

/** Lanes that differ only in front lie close together. */
const cacheSlotOf = (own: Formation, enemy: Formation, bits: number): number =>
  (Math.imul(Math.imul(enemy, 0x85ebca6b) + (own / 8 + enemy / 2 ** 32), 0x9e3779b1) >>> (32 - bits)) ^ (own & 7);

/**
 * The trial battles between two decks, remembered as they come up. A search plays a few games each of thousands of
 * tables, so the memory for that starts small.
 */
export class Trials {
  /** Entries are places in `distinct`, from 1; or 0. */
  private readonly table: Uint16Array;
  private readonly tableSize: number;
  /** Many lanes end alike, and share one outcome. */
  private readonly distinct: LaneOutcome[] = [];
  private readonly placesByHealth: Map<number, number>[] = [];
  private readonly mostCacheBits: number;
  private cacheBits = CACHE_BITS.first;
  private keys = new Float64Array(2 << CACHE_BITS.first).fill(-1);
  private cached = new Array<LaneOutcome>(1 << CACHE_BITS.first);
  private misses = 0;

  constructor(
    readonly field: Field,
    /** Whether they serve many games, which makes more memory pay. */
    private readonly isLasting: boolean,
  ) {
    this.table = isLasting ? new Uint16Array(1 << (2 * TABLE_BITS)) : NO_TABLE;
    this.tableSize = isLasting ? 1 << TABLE_BITS : 0;
    const isModule = typeof field.roster.rules.battle === "object";
    this.mostCacheBits = !isLasting
      ? CACHE_BITS.first + 3 * Number(isModule)
      : CACHE_BITS[isModule ? "module" : "builtIn"];
  }

  outcome(own: Formation, enemy: Formation): LaneOutcome {
    const place = this.tabled(own, enemy);
    return place !== 0 ? this.distinct[place - 1] : this.recall(own, enemy);
  }

  /** The quickest way to a lane that comes up often: a number that stands for its outcome, from 1. Else 0. */
  tabled(own: Formation, enemy: Formation): number {
    return own < this.tableSize && enemy < this.tableSize ? this.table[tableSlotOf(own, enemy)] : 0;
  }

  /** Left in one piece, too long to be inlined: in a caller it would crowd out the code that runs often. */
  private recall(own: Formation, enemy: Formation): LaneOutcome {
    let slot = cacheSlotOf(own, enemy, this.cacheBits);
    if (this.keys[2 * slot] === own && this.keys[2 * slot + 1] === enemy) return this.cached[slot];
    const fought = this.field.fight(own, enemy);
    let place = 0;
    if (this.isLasting) {
      const { winner, ownBonus, enemyBonus, isLucky, health } = fought;
      const kind = ((ownBonus + enemyBonus) * 3 + winner + 1) * 2 + Number(isLucky);
      const places = (this.placesByHealth[kind] ??= new Map());
      place = places.get(health) ?? 0;
      if (place === 0 && this.distinct.length < MOST_SHARED) places.set(health, (place = this.distinct.push(fought)));
    }
    const outcome = place !== 0 ? this.distinct[place - 1] : fought;
    if (place !== 0 && place <= MOST_IN_TABLE && own < this.tableSize && enemy < this.tableSize) {
      this.table[tableSlotOf(own, enemy)] = place;
      return outcome;
    }
    if (this.cacheBits < this.mostCacheBits && ++this.misses >> (this.cacheBits - 1) > 0) {
      this.cacheBits = Math.min(this.cacheBits + 3, this.mostCacheBits);
      this.keys = new Float64Array(2 << this.cacheBits).fill(-1);
      this.cached = new Array<LaneOutcome>(1 << this.cacheBits);
      slot = cacheSlotOf(own, enemy, this.cacheBits);
    }
    this.keys[2 * slot] = own;
    this.keys[2 * slot + 1] = enemy;
    this.cached[slot] = outcome;
    return outcome;
  }
}
