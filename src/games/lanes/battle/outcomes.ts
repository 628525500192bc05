import { factorAgainst, type LanesRules, thousandths } from "../rules/schema.js";
import { behindForemost, foremost, lengthOf, NOBODY, type Queue } from "./queue.js";

/** The fields of an outcome in `Battles.outcomes`, from the side of the first queue. */
export const WINNER = 0; // +1 if it breaks through, −1 if the enemy does, else 0
export const HEALTH = 1; // the winner's survivors, each as a share of its full hp; signed like WINNER
export const OWN_BONUS = 2; // how many times the bonus is due, if the lane was won the round before
export const ENEMY_BONUS = 3;

/** Queues of up to this many bits index a table; longer ones share a cache. */
const TABLE_BITS = 10;
const CACHE_BITS = 14;
/** Outcome 0 marks an empty entry, and outcome 1 is scratch space for when all others are taken. */
export const SCRATCH = 4;
const MAX_OUTCOMES = 1 << 14;

/** The short queues of most battles come first, so that their part of the table stays in the processor's cache. */
const slotOf = (own: Queue, enemy: Queue): number => ((own >> 6) << (TABLE_BITS + 6)) | (enemy << 6) | (own & 63);

/** What `Battles.outcome` returns, or 0 if its `table` doesn't have that. */
export const tabulated = (table: Uint16Array, own: Queue, enemy: Queue): number =>
  (own | enemy) >> TABLE_BITS === 0 ? table[slotOf(own, enemy)] : 0;

/** Fights lanes under one unit table, and remembers the outcomes as they come up. */
export class Battles {
  readonly outcomes = new Float64Array(4 * MAX_OUTCOMES);
  /** Of the last `fight`. */
  ownFallen = 0;
  enemyFallen = 0;

  readonly table = new Uint16Array(1 << (2 * TABLE_BITS));
  private readonly cache = new Int32Array(4 << CACHE_BITS);
  private readonly known = new Map<number, number>();
  private readonly hp = new Float64Array(16);
  private readonly damage = new Float64Array(16 * 16);
  private readonly bonusPer: LanesRules["bonusPer"];

  constructor(
    rules: LanesRules,
    private readonly width: number,
  ) {
    this.bonusPer = rules.bonusPer;
    const units = Object.entries(rules.units);
    units.forEach(([, unit], i) => {
      this.hp[i + 1] = thousandths(unit.hp);
      units.forEach(([enemy], j) => {
        this.damage[16 * (i + 1) + j + 1] = thousandths(unit.attack * factorAgainst(unit, enemy));
      });
    });
  }

  /** Where in `outcomes` this lane's battle stands. Read it before asking for the next. */
  outcome(own: Queue, enemy: Queue): number {
    const at = tabulated(this.table, own, enemy);
    if (at !== 0) return at;
    return ((own | enemy) >> TABLE_BITS === 0 ? this.tabulate(own, enemy) : this.cached(own, enemy)) | 0;
  }

  private tabulate(own: Queue, enemy: Queue): number {
    const at = this.fight(own, enemy);
    if (at !== SCRATCH) this.table[slotOf(own, enemy)] = at;
    return at;
  }

  private cached(own: Queue, enemy: Queue): number {
    const { cache } = this;
    const slot = 4 * (Math.imul(Math.imul(enemy, 0x85ebca6b) + own, 0x9e3779b1) >>> (32 - CACHE_BITS));
    if (cache[slot] === own && cache[slot + 1] === enemy) return cache[slot + 2];
    const at = this.fight(own, enemy);
    if (at === SCRATCH) return at;
    cache[slot] = own;
    cache[slot + 1] = enemy;
    return (cache[slot + 2] = at);
  }

  /** As `outcome`, but always fought out, so that it also counts the fallen. */
  fight(ownQueue: Queue, enemyQueue: Queue): number {
    const { hp, damage, width } = this;

    let own = ownQueue;
    let enemy = enemyQueue;
    let ownHp = hp[foremost(own, width)];
    let enemyHp = hp[foremost(enemy, width)];
    let ownFallen = 0;
    let enemyFallen = 0;
    while (own !== NOBODY && enemy !== NOBODY) {
      const dealt = damage[16 * foremost(own, width) + foremost(enemy, width)];
      const taken = damage[16 * foremost(enemy, width) + foremost(own, width)];
      const blows = Math.ceil(Math.min(enemyHp / dealt, ownHp / taken));
      if (blows === Infinity) break;
      ownHp -= blows * taken;
      enemyHp -= blows * dealt;
      if (ownHp <= 0) {
        own = behindForemost(own, width);
        ownHp = hp[foremost(own, width)];
        ownFallen++;
      }
      if (enemyHp <= 0) {
        enemy = behindForemost(enemy, width);
        enemyHp = hp[foremost(enemy, width)];
        enemyFallen++;
      }
    }
    this.ownFallen = ownFallen;
    this.enemyFallen = enemyFallen;
    if ((own === NOBODY) === (enemy === NOBODY)) return this.intern(0, 0, 0);

    const winner = own !== NOBODY ? 1 : -1;
    const left = winner > 0 ? own : enemy;
    const survivors = lengthOf(left, width);
    const health = survivors - 1 + (winner > 0 ? ownHp : enemyHp) / hp[foremost(left, width)];
    const units = survivors + (winner > 0 ? ownFallen : enemyFallen);
    return this.intern(winner, health, this.bonusPer === "unit" ? units : this.bonusPer === "lane" ? 1 : survivors);
  }

  private intern(winner: number, exactHealth: number, bonus: number): number {
    // Cut to 2^−45 so that the key is exact, and no outcome depends on which battle was fought first.
    const health = Math.round(exactHealth * 2 ** 45) / 2 ** 45;
    const key = winner * (16 * bonus + health);
    const { known, outcomes } = this;
    let at = known.get(key);
    if (at !== undefined) return at;
    at = known.size + 2 < MAX_OUTCOMES ? 4 * (known.size + 2) : SCRATCH;
    if (at !== SCRATCH) known.set(key, at);
    outcomes[at + WINNER] = winner;
    outcomes[at + HEALTH] = winner * health;
    outcomes[at + OWN_BONUS] = winner > 0 ? bonus : 0;
    outcomes[at + ENEMY_BONUS] = winner < 0 ? bonus : 0;
    return at;
  }
}
