import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { type Formation, NOBODY } from "../rules/formation.js";
import { MAX_CELLS } from "../rules/limits.js";
import { counter, duel } from "./duels.js";
import { type Fight, Lane } from "./lane.js";
import { fightByModule, moduleOf } from "./own.js";
import type { Roster } from "./roster.js";
import { skirmish } from "./skirmish.js";

/** How the battle of a lane ends, for one of its sides. */
export class LaneOutcome {
  constructor(
    /** +1 if it breaks through, −1 if the enemy does, else 0. */
    readonly winner: number,
    /** The winner's survivors, each as its share of its full hit points, times its weight. Signed like `winner`. */
    readonly health: number,
    /** How many times each would get the bonus, if it won the lane the round before too. */
    readonly ownBonus: number,
    readonly enemyBonus: number,
    /** Whether luck has a say in it. */
    readonly isLucky: boolean,
  ) {}
}

const BUILT_IN = { duel, counter, skirmish };

/** Fights one lane at a time, for the side that has one of a roster's decks. */
export class Field {
  private readonly lane: Lane;
  private readonly battle: Fight;

  constructor(
    readonly roster: Roster,
    private readonly seat: Seat,
  ) {
    const { rules } = roster;
    const module = moduleOf(rules);
    this.lane = new Lane(roster);
    this.battle = module ? fightByModule(module, roster) : BUILT_IN[(rules.battle ?? "duel") as keyof typeof BUILT_IN];
  }

  /** Without `rng` it is a trial battle, in which every blow does its mean damage. */
  fight(own: Formation, enemy: Formation, rng?: Rng): LaneOutcome {
    const { lane, roster } = this;
    this.array(0, own);
    this.array(1, enemy);
    lane.isLucky = false;
    const side = own === NOBODY && enemy === NOBODY ? null : this.battle(lane, rng);
    if (side === null) return new LaneOutcome(0, 0, 0, 0, lane.isLucky);

    let survivors = 0;
    let health = 0;
    for (let i = side * MAX_CELLS; i < lane.ends[side]; i++) {
      if (lane.hp[i] <= 0) continue;
      survivors++;
      health += (lane.hp[i] / lane.unit(i).hp) * roster.weights[lane.members[i]];
    }
    // Cut to 2^−45, so that sums which differ only by their order are equal.
    health = Math.round(health * 2 ** 45) / 2 ** 45;
    const { bonusPer } = roster.rules;
    const bonus = bonusPer === "unit" ? lane.ends[side] - side * MAX_CELLS : bonusPer === "lane" ? 1 : survivors;
    return side === 0
      ? new LaneOutcome(1, health, bonus, 0, lane.isLucky)
      : new LaneOutcome(-1, -health, 0, bonus, lane.isLucky);
  }

  /** Of the last fight, whose own side is 0. Units count from the front. */
  hasFallen(side: Seat, nth: number): boolean {
    return this.lane.hp[side * MAX_CELLS + nth] <= 0;
  }

  private array(side: Seat, formation: Formation): void {
    const { lane, roster } = this;
    const seat = side ^ this.seat;
    const { packing } = roster.decks[seat];
    const before = seat * roster.decks[0].size - 1;
    let i = side * MAX_CELLS;
    for (let rest = formation, cell = 1; rest !== NOBODY; rest = packing.from(rest, 1), cell++) {
      const slot = packing.slotAt(rest, 0);
      if (slot === 0) continue;
      lane.members[i] = before + slot;
      lane.cells[i] = cell;
      lane.hp[i++] = roster.units[before + slot].hp;
    }
    lane.ends[side] = i;
  }
}
