import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { MAX_CELLS } from "../rules/limits.js";
import type { Roster } from "./roster.js";
import type { Unit } from "./unit.js";

/** Lowers the hit points in a lane, and returns the side that breaks through. Without `rng`, blows do their mean damage. */
export type Fight = (lane: Lane, rng?: Rng) => Seat | null;

/** Where the second side's fighters begin. */
export const SECOND = MAX_CELLS;

/** The fighters of one battle, foremost first: one side's from 0, and the other's from `SECOND`. */
export class Lane {
  /** Of each side: one past its last fighter. */
  readonly ends = [0, SECOND];
  /** Each one's number in the roster. */
  readonly members = new Int32Array(2 * SECOND);
  /** From 1. Only a battle that sees cells gets the real ones. */
  readonly cells = new Int32Array(2 * SECOND);
  /** In thousandths. */
  readonly hp = new Float64Array(2 * SECOND);
  /** Set by a battle that rolls for a blow, or would if it were real. */
  isLucky = false;

  constructor(readonly roster: Roster) {}

  unit(fighter: number): Unit {
    return this.roster.units[this.members[fighter]];
  }

  meanDamage(attacker: number, target: number): number {
    return this.roster.mean(this.members[attacker], this.members[target]);
  }

  /** Of one blow. */
  damage(attacker: number, target: number, rng?: Rng): number {
    const { roster, members } = this;
    const hasLuck = roster.hasLuck(members[attacker], members[target]);
    this.isLucky ||= hasLuck;
    return hasLuck && rng ? roster.rolled(members[attacker], members[target], rng) : this.meanDamage(attacker, target);
  }

  /** Given each side's foremost fighter that still stands. */
  winner(first: number, second: number): Seat | null {
    const firstStands = first < this.ends[0];
    return firstStands === second < this.ends[1] ? null : firstStands ? 0 : 1;
  }
}
