import {
  type Battles,
  ENEMY_BONUS,
  HEALTH,
  OWN_BONUS,
  reaching,
  SCRATCH,
  tabulated,
  WINNER,
} from "../battle/outcomes.js";
import type { Queue } from "../battle/queue.js";
import type { CompiledRules } from "../rules/compiled.js";
import type { LaneSet } from "../rules/move.js";

export interface Priorities {
  readonly bonus: number;
  readonly block: number;
  readonly counter: number;
  readonly margin: number;
}

/** What is at stake in a lane. An outcome's value for each stands at that offset. */
const OPEN = 0;
const HELD = 1;
const THREATENED = 2;

export const stakeIn = (lane: number, held: LaneSet, threatened: LaneSet): number =>
  ((held >> lane) & 1) * HELD + ((threatened >> lane) & 1) * THREATENED;

/** The value of a lane under one set of priorities, worked out once for each outcome of a battle. */
export class LaneValues {
  private readonly battles: Battles;
  private readonly table: Uint16Array;
  /** Laid out like the outcomes of `battles`, and filled below `known`. */
  private values = new Float64Array(1024);
  private known = SCRATCH + 4;

  constructor(
    readonly compiled: CompiledRules,
    private readonly priorities: Priorities,
  ) {
    this.battles = compiled.battles;
    this.table = this.battles.table;
  }

  /** Kept this short so that the compiler inlines it: a game asks hundreds of times. */
  of(queue: Queue, enemy: Queue, stake: number): number {
    let at = tabulated(this.table, queue, enemy);
    if (at === 0 || at >= this.known) at = this.learn(queue, enemy) | 0;
    return this.values[at + stake];
  }

  private learn(queue: Queue, enemy: Queue): number {
    const at = this.battles.outcome(queue, enemy);
    this.values = reaching(this.values, at);
    if (at === SCRATCH) this.evaluate(at);
    for (; this.known <= at; this.known += 4) this.evaluate(this.known);
    return at;
  }

  /** The value formula. */
  private evaluate(at: number): void {
    const { bonus, block, counter, margin } = this.priorities;
    const { outcomes } = this.battles;
    // Absurdly large weights shrink together, so that no value overflows.
    const magnitude = Math.log2(Math.max(bonus, block, counter)) + Math.log2(1 + margin);
    const scale = 2 ** -Math.max(0, Math.ceil(magnitude) - 980);
    const points = this.compiled.bonusPoints / 1000;
    const countering = counter * scale * outcomes[at + WINNER] + counter * scale * margin * outcomes[at + HEALTH];
    this.values[at + OPEN] = countering;
    this.values[at + HELD] = countering + bonus * scale * points * outcomes[at + OWN_BONUS];
    this.values[at + THREATENED] = countering - block * scale * points * outcomes[at + ENEMY_BONUS];
  }
}

const valuesByPriorities = new WeakMap<Priorities, LaneValues>();

/** All games with these priorities share their values, for as long as the board stays the same. */
export function laneValues(compiled: CompiledRules, priorities: Priorities): LaneValues {
  let values = valuesByPriorities.get(priorities);
  if (values?.compiled !== compiled)
    valuesByPriorities.set(priorities, (values = new LaneValues(compiled, priorities)));
  return values;
}
