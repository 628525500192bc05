import { otherSeat } from "../../../contract/state.js";
import { memoised } from "../../../util/memo.js";
import { countOf, EMPTY } from "../../../util/small-set.js";
import type { LaneOutcome } from "../battle/field.js";
import type { Trials } from "../battle/trials.js";
import type { CompiledRules } from "../rules/compiled.js";
import { type Formation, NOBODY } from "../rules/formation.js";
import type { Grid } from "../rules/grid.js";
import type { Position } from "../rules/position.js";
import type { LaneSet } from "../rules/spot.js";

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

/** What may be at stake in a lane, a bit each. */
const HELD = 1;
const THREATENED = 2;
const STAKES = 4;

const MOST_KNOWN = STAKES * 2048;
const NONE_KNOWN = new Float64Array(0);

/** All games with these priorities share their values, for as long as the rules stay the same. */
const knownValues = new WeakMap<Priorities, { compiled: CompiledRules; values: Float64Array<ArrayBuffer> }>();

function knownFor(priorities: Priorities, compiled: CompiledRules): Float64Array<ArrayBuffer> {
  let known = knownValues.get(priorities);
  if (known?.compiled !== compiled)
    knownValues.set(priorities, (known = { compiled, values: new Float64Array(MOST_KNOWN).fill(NaN) }));
  return known.values;
}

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
  private stake = 0;
  /** For each tabled outcome, its value at each stake; NaN until it is needed. */
  private known = NONE_KNOWN;

  /** With `isThrifty`, the margin grows by one for each round that is left. */
  constructor(
    priorities: Priorities,
    compiled: CompiledRules,
    private readonly isThrifty = false,
  ) {
    const { bonus, block, counter, margin } = priorities;
    const { bonusPoints, dealt } = compiled;
    // Dealt decks number their outcomes anew in each game, and thrift changes the values in each round.
    if (dealt === 0 && !isThrifty) this.known = knownFor(priorities, compiled);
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
    this.stake = HELD * countOf(this.held, lane) + THREATENED * countOf(this.threatened, lane);
  }

  outcome(formation: Formation): LaneOutcome {
    return this.trials.outcome(formation, this.enemy);
  }

  /** If the mover had this formation in the lane at hand. Kept short, so that it is inlined: a game asks hundreds of times. */
  of(formation: Formation): number {
    const at = STAKES * this.trials.tabled(formation, this.enemy) + this.stake;
    if (at < this.known.length) {
      const value = this.known[at];
      if (!Number.isNaN(value)) return value;
    }
    return this.workedOut(formation, at);
  }

  private workedOut(formation: Formation, at: number): number {
    const { winner, health, ownBonus, enemyBonus } = this.outcome(formation);
    let value = this.perWin * winner + this.perHealth * health;
    if (this.stake & HELD) value += this.perOwnBonus * ownBonus;
    if (this.stake & THREATENED) value -= this.perEnemyBonus * enemyBonus;
    if (at >= STAKES && at < this.known.length) this.known[at] = value;
    return value;
  }
}
