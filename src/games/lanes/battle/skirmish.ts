import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { type Fight, type Lane, SECOND } from "./lane.js";

/** After so many exchanges, mean damage stands in for the rolls. */
const MOST_ROLLED = 1000;
/** Blows that are due within this share of their interval come at the same moment. */
const SAME_MOMENT = 1e-9;

/** Every unit in range strikes the enemy's foremost, at its own rate. Within an exchange the fastest strike first. */
class Skirmish {
  private lane!: Lane;
  /** Each side's foremost fighter. */
  private readonly fronts = [0, SECOND];
  /** By fighter: how far it is from its last blow to its next, from 0 to 1. */
  private readonly charges = new Float64Array(2 * SECOND);
  /** By fighter: the mean damage of its blow as things stand. It is 0 for one that is out of range. */
  private readonly means = new Float64Array(2 * SECOND);
  /** By fighter: the damage of its blow in the exchange at hand. */
  private readonly dealt = new Float64Array(2 * SECOND);

  fight(lane: Lane, rng?: Rng): Seat | null {
    const { fronts } = this;
    const { hp, ends } = lane;
    this.lane = lane;
    this.charges.fill(0);
    fronts[0] = 0;
    fronts[1] = SECOND;
    for (let exchanges = 0; fronts[0] < ends[0] && fronts[1] < ends[1];) {
      if (this.aim(0) + this.aim(1) === 0) break;
      let isCounted = false;
      while (hp[fronts[0]] > 0 && hp[fronts[1]] > 0) {
        const dice = exchanges++ < MOST_ROLLED ? rng : undefined;
        if (!dice && !isCounted) this.skipCalm();
        isCounted = !dice;
        this.exchange(dice);
      }
      if (hp[fronts[0]] <= 0) fronts[0]++;
      if (hp[fronts[1]] <= 0) fronts[1]++;
    }
    return lane.winner(fronts[0], fronts[1]);
  }

  /** Turns a side on the enemy's foremost, and returns its mean damage in a unit of time. */
  private aim(side: number): number {
    const { lane, fronts, means } = this;
    let perTime = 0;
    for (let i = fronts[side]; i < lane.ends[side]; i++) {
      const { range, rate } = lane.unit(i);
      const strikes = rate > 0 && (i === fronts[side] || i - fronts[side] + 1 <= range);
      means[i] = strikes ? lane.damage(i, fronts[side ^ 1]) : 0;
      perTime += means[i] * rate;
    }
    return perTime;
  }

  /** Until the next blow that can do harm. */
  private wait(): number {
    const { lane, fronts, means, charges } = this;
    let least = Infinity;
    for (let side = 0; side < 2; side++)
      for (let i = fronts[side]; i < lane.ends[side]; i++)
        if (means[i] > 0) least = Math.min(least, (1 - charges[i]) / lane.unit(i).rate);
    return least;
  }

  /** Lets time pass for one fighter, and returns how many of its blows fell due. */
  private charge(i: number, time: number): number {
    const progress = this.charges[i] + time * this.lane.unit(i).rate;
    const blows = Math.floor(progress + SAME_MOMENT);
    this.charges[i] = progress - blows;
    return blows;
  }

  /** Whether both foremost would outlast so much time under mean damage. */
  private isCalm(time: number): boolean {
    const { lane, fronts, means, charges } = this;
    for (let side = 0; side < 2; side++) {
      let damage = 0;
      for (let i = fronts[side]; i < lane.ends[side]; i++)
        if (means[i] > 0) damage += means[i] * Math.floor(charges[i] + time * lane.unit(i).rate + SAME_MOMENT);
      if (damage >= lane.hp[fronts[side ^ 1]]) return false;
    }
    return true;
  }

  /** Counts the blows up to just before a foremost falls, rather than striking them one by one. */
  private skipCalm(): void {
    const { lane, fronts, means } = this;
    let fastest = 0;
    let low = Infinity;
    let high = Infinity;
    for (let side = 0; side < 2; side++) {
      let volley = 0;
      let perTime = 0;
      for (let i = fronts[side]; i < lane.ends[side]; i++) {
        if (means[i] === 0) continue;
        const { rate } = lane.unit(i);
        volley += means[i];
        perTime += means[i] * rate;
        fastest = Math.max(fastest, rate);
      }
      if (perTime === 0) continue;
      // In any time, a fighter's blows are within one of what its rate says.
      const hp = lane.hp[fronts[side ^ 1]];
      low = Math.min(low, Math.max(0, ((hp - volley) / perTime) * (1 - 1e-6) - 1e-6 / fastest));
      high = Math.min(high, (hp + volley) / perTime);
    }
    while ((high - low) * fastest > 3) {
      const middle = (low + high) / 2;
      if (middle === low || middle === high) break;
      if (this.isCalm(middle)) low = middle;
      else high = middle;
    }
    if (low === 0) return;
    for (let side = 0; side < 2; side++)
      for (let i = fronts[side]; i < lane.ends[side]; i++) lane.hp[fronts[side ^ 1]] -= means[i] * this.charge(i, low);
  }

  private exchange(rng?: Rng): void {
    const { lane, fronts, means, dealt } = this;
    const { hp } = lane;
    const time = this.wait();
    for (let side = 0; side < 2; side++) {
      for (let i = fronts[side]; i < lane.ends[side]; i++) {
        const strikes = this.charge(i, time) > 0 && means[i] > 0;
        dealt[i] = !strikes ? 0 : rng ? lane.damage(i, fronts[side ^ 1], rng) : means[i];
      }
    }
    // Only the two foremost are hit, so only they can fall before their own blow. The faster one's is settled first.
    const faster = Number(lane.unit(fronts[1]).speed > lane.unit(fronts[0]).speed);
    this.dropBlowIfFallen(faster);
    this.dropBlowIfFallen(faster ^ 1);
    hp[fronts[0]] -= this.dealtBy(1, -Infinity);
    hp[fronts[1]] -= this.dealtBy(0, -Infinity);
  }

  private dropBlowIfFallen(side: number): void {
    const front = this.fronts[side];
    if (this.dealtBy(side ^ 1, this.lane.unit(front).speed) >= this.lane.hp[front]) this.dealt[front] = 0;
  }

  /** In this exchange, by those of a side that are faster than `speed`. */
  private dealtBy(side: number, speed: number): number {
    const { lane, dealt } = this;
    let sum = 0;
    for (let i = this.fronts[side]; i < lane.ends[side]; i++) if (lane.unit(i).speed > speed) sum += dealt[i];
    return sum;
  }
}

/** One is enough for a thread: a battle ends before the next begins. */
const shared = new Skirmish();

export const skirmish: Fight = (lane, rng) => shared.fight(lane, rng);
