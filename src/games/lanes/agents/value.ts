import { otherSeat } from "../../../contract/state.js";
import { memoised } from "../../../util/memo.js";
import { countOf, EMPTY } from "../../../util/small-set.js";
import type { LaneOutcome } from "../battle/field.js";
import type { Trials } from "../battle/trials.js";
import { type Formation, NOBODY } from "../rules/formation.js";
import type { Grid } from "../rules/grid.js";
import type { LaneSet } from "../rules/move.js";
import type { Position } from "../rules/position.js";

export interface Priorities {
  readonly bonus: number;
  readonly block: number;
  readonly counter: number;
  readonly margin: number;
}

/** Absurdly large weights shrink together, so that no value overflows. */
const scaleOf = memoised(({ bonus, block, counter, margin }: Priorities): number => {
  const magnitude = Math.log2(Math.max(bonus, block, counter)) + Math.log2(1 + margin);
  return 2 ** -Math.max(0, Math.ceil(magnitude) - 980);
});

/** The value formula, for one lane at a time: a trial battle against the enemy's grid as the mover sees it. */
export class LaneValue {
  private readonly perWin: number;
  private readonly perOwnBonus: number;
  private readonly perEnemyBonus: number;
  private readonly margin: number;
  private perHealth: number;
  private trials!: Trials;
  private seen!: Grid;
  private held: LaneSet = EMPTY;
  private threatened: LaneSet = EMPTY;
  /** These are of the lane at hand. A bonus is at stake only where it is held or threatened. */
  private enemy = NOBODY;
  private ownStake = 0;
  private enemyStake = 0;

  /** `bonusPoints` are in thousandths. With `isThrifty`, the margin grows by one for each round that is left. */
  constructor(
    priorities: Priorities,
    bonusPoints: number,
    private readonly isThrifty = false,
  ) {
    const { bonus, block, counter, margin } = priorities;
    const scale = scaleOf(priorities);
    this.perWin = counter * scale;
    this.margin = margin;
    this.perHealth = this.perWin * margin;
    this.perOwnBonus = bonus * scale * (bonusPoints / 1000);
    this.perEnemyBonus = block * scale * (bonusPoints / 1000);
  }

  /** Takes the side of the seat to move. */
  face(state: Position): void {
    const own = state.side(state.toMove);
    const enemy = state.side(otherSeat(state.toMove));
    this.trials = own.trials;
    this.seen = enemy.shown;
    this.held = own.held;
    this.threatened = enemy.held;
    if (this.isThrifty) this.perHealth = this.perWin * (this.margin + state.compiled.rounds - state.round);
  }

  turnTo(lane: number): void {
    this.enemy = this.seen.formationIn(lane);
    this.ownStake = countOf(this.held, lane) * this.perOwnBonus;
    this.enemyStake = countOf(this.threatened, lane) * this.perEnemyBonus;
  }

  outcome(formation: Formation): LaneOutcome {
    return this.trials.outcome(formation, this.enemy);
  }

  /** If the mover had this formation in the lane at hand. */
  of(formation: Formation): number {
    const { winner, health, ownBonus, enemyBonus } = this.outcome(formation);
    return this.perWin * winner + this.perHealth * health + this.ownStake * ownBonus - this.enemyStake * enemyBonus;
  }
}
