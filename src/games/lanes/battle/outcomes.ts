import type { LanesRules } from "../rules/schema.js";
import { Field } from "./field.js";
import type { Queue } from "./queue.js";

/** The fields of an outcome in `Battles.outcomes`, from the side of the first queue. */
export const WINNER = 0; // +1 if it breaks through, −1 if the enemy does, else 0
export const HEALTH = 1; // the winner's survivors, each as a share of its full hp; signed like WINNER
export const OWN_BONUS = 2; // how many times the bonus is due, if the lane was won the round before
export const ENEMY_BONUS = 3;

/** Queues of up to this many bits index a table; longer ones share a cache. */
const TABLE_BITS = 10;
/** A module sees cells, so far more of its lanes differ, and each takes longer to fight. */
const CACHE_BITS = { first: 10, builtIn: 19, module: 21 };
/** Outcome 0 marks an empty entry, and outcome 1 is scratch space for when all others are taken. */
export const SCRATCH = 4;
const MAX_OUTCOMES = 1 << 17;
const MOST_IN_TABLE = 0xffff;

/** The short queues of most battles come first, so that their part of the table stays in the processor's cache. */
const slotOf = (own: Queue, enemy: Queue): number => ((own >> 6) << (TABLE_BITS + 6)) | (enemy << 6) | (own & 63);

/** The first of the two slots that a lane may have, the newer. Lanes that differ only in front lie close together. */
const cacheSlotOf = (own: Queue, enemy: Queue, bits: number): number =>
  8 * ((Math.imul(Math.imul(enemy, 0x85ebca6b) + (own >> 3), 0x9e3779b1) >>> (33 - bits)) ^ (own & 7));

/** These values, with room for an outcome at `at`. */
export function reaching(values: Float64Array<ArrayBuffer>, at: number): Float64Array<ArrayBuffer> {
  if (at < values.length) return values;
  const more = new Float64Array(2 * at);
  more.set(values);
  return more;
}

/** What `Battles.outcome` returns, or 0 if its `table` doesn't have that. */
export const tabulated = (table: Uint16Array, own: Queue, enemy: Queue): number =>
  (own | enemy) >> TABLE_BITS === 0 ? table[slotOf(own, enemy)] : 0;

/**
 * Fights lanes under one unit table, and remembers the outcomes as they come up. A search plays a few games each of
 * thousands of tables, so the memory for that starts small.
 */
export class Battles {
  /** Replaced as it grows, so look it up after asking for an outcome. */
  outcomes = new Float64Array(1024);

  readonly table = new Uint16Array(1 << (2 * TABLE_BITS));
  private readonly mostCacheBits: number;
  private cacheBits = CACHE_BITS.first;
  private cache = new Int32Array(4 << CACHE_BITS.first);
  private misses = 0;
  private readonly known = new Map<number, number>();
  private readonly field: Field;
  private readonly bonusPer: LanesRules["bonusPer"];

  constructor(rules: LanesRules, width: number) {
    this.field = new Field(rules, width);
    this.bonusPer = rules.bonusPer;
    this.mostCacheBits = CACHE_BITS[typeof rules.battle === "object" ? "module" : "builtIn"];
  }

  /** Where in `outcomes` this lane's battle stands. Read it before asking for the next. */
  outcome(own: Queue, enemy: Queue): number {
    const at = tabulated(this.table, own, enemy);
    if (at !== 0) return at;
    return ((own | enemy) >> TABLE_BITS === 0 ? this.tabulate(own, enemy) : this.cached(own, enemy)) | 0;
  }

  private tabulate(own: Queue, enemy: Queue): number {
    const at = this.known.size < MOST_IN_TABLE / 4 ? this.fight(own, enemy) : this.cached(own, enemy);
    if (at !== SCRATCH && at <= MOST_IN_TABLE) this.table[slotOf(own, enemy)] = at;
    return at;
  }

  /** As `Field.fallen`. */
  fallen(own: Queue, enemy: Queue): number {
    return this.cached(own, enemy) === SCRATCH ? this.field.fallen : this.cache[this.find(own, enemy) + 3];
  }

  /** Its slot in the cache, or −1. */
  private find(own: Queue, enemy: Queue): number {
    const { cache } = this;
    const first = cacheSlotOf(own, enemy, this.cacheBits);
    for (let slot = first; slot < first + 8; slot += 4)
      if (cache[slot] === own && cache[slot + 1] === enemy && cache[slot + 2] !== 0) return slot;
    return -1;
  }

  private cached(own: Queue, enemy: Queue): number {
    const slot = this.find(own, enemy);
    if (slot >= 0) return this.cache[slot + 2];
    const at = this.fight(own, enemy);
    if (at === SCRATCH) return at;
    if (this.cacheBits < this.mostCacheBits && ++this.misses >> (this.cacheBits - 3) > 0) this.growCache();
    this.remember(own, enemy, at, this.field.fallen);
    return at;
  }

  private remember(own: Queue, enemy: Queue, at: number, fallen: number): void {
    const { cache } = this;
    const slot = cacheSlotOf(own, enemy, this.cacheBits);
    for (let i = slot; i < slot + 4; i++) cache[i + 4] = cache[i];
    cache[slot] = own;
    cache[slot + 1] = enemy;
    cache[slot + 2] = at;
    cache[slot + 3] = fallen;
  }

  private growCache(): void {
    const old = this.cache;
    this.cacheBits = Math.min(this.cacheBits + 3, this.mostCacheBits);
    this.cache = new Int32Array(4 << this.cacheBits);
    for (let i = 0; i < old.length; i += 4)
      if (old[i + 2] !== 0) this.remember(old[i] as Queue, old[i + 1] as Queue, old[i + 2], old[i + 3]);
  }

  private fight(own: Queue, enemy: Queue): number {
    const { field, bonusPer } = this;
    field.fight(own, enemy);
    const bonus = bonusPer === "unit" ? field.units : bonusPer === "lane" ? Math.abs(field.winner) : field.survivors;
    return this.intern(field.winner, field.health, bonus);
  }

  private intern(winner: number, exactHealth: number, bonus: number): number {
    // Cut to 2^−45 so that the key is exact, and no outcome depends on which battle was fought first.
    const health = Math.round(exactHealth * 2 ** 45) / 2 ** 45;
    const key = winner * (1 + 16 * bonus + health);
    const { known } = this;
    let at = known.get(key);
    if (at !== undefined) return at;
    at = known.size + 2 < MAX_OUTCOMES ? 4 * (known.size + 2) : SCRATCH;
    if (at !== SCRATCH) known.set(key, at);
    const outcomes = (this.outcomes = reaching(this.outcomes, at));
    outcomes[at + WINNER] = winner;
    outcomes[at + HEALTH] = winner * health;
    outcomes[at + OWN_BONUS] = winner > 0 ? bonus : 0;
    outcomes[at + ENEMY_BONUS] = winner < 0 ? bonus : 0;
    return at;
  }
}
