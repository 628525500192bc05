import { otherSeat } from "../../../contract/state.js";
import { lowestBit } from "../../../util/bits.js";
import {
  countBelowRun,
  EMPTY,
  excluding,
  firstRun,
  has,
  lowestOf,
  minus,
  only,
  withoutLowest,
} from "../../../util/small-set.js";
import { WINNER } from "../battle/outcomes.js";
import { inserted, type Queue, removed, replaced, typeAt } from "../battle/queue.js";
import type { CompiledRules } from "../rules/compiled.js";
import { cellsIn, type Grid, placeOf, queueIn } from "../rules/grid.js";
import {
  cellOf,
  type CellSet,
  conversion,
  deployment,
  jump,
  laneOf,
  type LaneSet,
  MAY_CONVERT,
  MAY_JUMP,
  type Spot,
  spotOf,
} from "../rules/move.js";
import type { LanesState } from "../state.js";
import { best } from "./shortlist.js";
import { laneValues, type LaneValues, type Priorities, stakeIn } from "./value.js";

/**
 * The design's "favourable": values the mover's grid lane by lane, by a trial battle against the enemy's grid
 * as seen, and offers moves to `best` with what they would gain.
 */
export class Appraiser {
  protected grid: Grid;
  protected held: LaneSet = EMPTY;
  protected threatened: LaneSet = EMPTY;
  protected seen: Grid;
  protected readonly values: LaneValues;

  constructor(
    readonly compiled: CompiledRules,
    priorities: Priorities,
  ) {
    this.values = laneValues(compiled, priorities);
    this.grid = this.seen = compiled.emptyGrid;
  }

  /** Takes the side of the seat to move. */
  face(state: LanesState): void {
    const own = state.side(state.toMove);
    const enemy = state.side(otherSeat(state.toMove));
    this.grid = own.grid;
    this.seen = enemy.shown;
    this.held = own.held;
    this.threatened = enemy.held;
  }

  /** The value of a lane, if the mover had this formation there. */
  value(lane: number, formation: Queue): number {
    return this.values.of(
      formation,
      this.compiled.formation(this.seen, lane),
      stakeIn(lane, this.held, this.threatened),
    );
  }

  /** +1 if the mover would break through with this queue, −1 if the enemy would, else 0. */
  protected winner(queue: Queue, enemy: Queue): number {
    const { battles } = this.compiled;
    const at = battles.outcome(queue, enemy);
    return battles.outcomes[at + WINNER];
  }

  /** Offers the spots of these `cells` by what is left without their unit. With `spare`, only those not needed. */
  offerUnits(lane: number, cells: CellSet, spare: boolean): void {
    const { grid, values } = this;
    const { width } = this.compiled;
    const queue = queueIn(grid, lane);
    const enemy = queueIn(this.seen, lane);
    const stake = stakeIn(lane, this.held, this.threatened);
    const now = values.of(queue, enemy, stake);
    for (let rest = cellsIn(grid, lane), place = 0; rest !== EMPTY; rest = withoutLowest(rest), place++) {
      const cell = lowestOf(rest);
      const left = removed(queue, place, width);
      if (!has(cells, cell) || (spare === true && this.winner(left, enemy) < this.winner(queue, enemy))) continue;
      best.offer(values.of(left, enemy, stake) - now, spotOf(lane, 0), only(cell));
    }
  }

  /** Every free cell of one gap gives a unit the same place in the queue, so a gap is weighed once. */
  offerJumps(from: Spot, lanes: LaneSet): void {
    const { grid, seen, values, held, threatened } = this;
    const { width, allCells } = this.compiled;
    const home = laneOf(from);
    const queue = queueIn(grid, home);
    const place = placeOf(grid, from);
    const type = typeAt(queue, place, width);
    const left = removed(queue, place, width);
    let enemy = queueIn(seen, home);
    let stake = stakeIn(home, held, threatened);
    const loss = values.of(left, enemy, stake) - values.of(queue, enemy, stake);
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      const taken = cellsIn(grid, lane);
      const others = lane === home ? left : queueIn(grid, lane);
      const cells = lane === home ? excluding(taken, cellOf(from)) : taken;
      enemy = queueIn(seen, lane);
      stake = stakeIn(lane, held, threatened);
      const base = loss - values.of(others, enemy, stake);
      for (let free = minus(allCells, taken); free !== EMPTY;) {
        const gap = firstRun(free);
        const gain = base + values.of(inserted(others, countBelowRun(cells, gap), type, width), enemy, stake);
        best.offer(gain, jump(from, spotOf(lane, 0)), gap);
        free = minus(free, gap);
      }
    }
  }

  offerConversions(at: Spot, allowance: number): void {
    const { grid, values } = this;
    const { width, allTypes } = this.compiled;
    const lane = laneOf(at);
    const queue = queueIn(grid, lane);
    const place = placeOf(grid, at);
    const old = typeAt(queue, place, width);
    const enemy = queueIn(this.seen, lane);
    const stake = stakeIn(lane, this.held, this.threatened);
    const now = values.of(queue, enemy, stake);
    for (let rest = (allowance & allTypes & ~(1 << old)) >> 1; rest !== 0; rest &= rest - 1) {
      const type = 1 + lowestBit(rest);
      best.offer(
        values.of(replaced(queue, place, old, type, width), enemy, stake) - now,
        conversion(at, type),
        only(0),
      );
    }
  }

  /** Every jump and conversion that the allowance has. */
  offerActions(allowance: number): void {
    const { lanes, allLanes } = this.compiled;
    for (let lane = 0; lane < lanes; lane++) {
      for (let rest = cellsIn(this.grid, lane); rest !== EMPTY; rest = withoutLowest(rest)) {
        const spot = spotOf(lane, lowestOf(rest));
        if (allowance & MAY_JUMP) this.offerJumps(spot, allLanes);
        if (allowance & MAY_CONVERT) this.offerConversions(spot, allowance);
      }
    }
  }

  offerDeployments(lanes: LaneSet, allowance: number): void {
    const { grid, seen, values, held, threatened } = this;
    const { width, allTypes, allCells } = this.compiled;
    const types = (allowance & allTypes) >> 1;
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      const queue = queueIn(grid, lane);
      const cells = cellsIn(grid, lane);
      const enemy = queueIn(seen, lane);
      const stake = stakeIn(lane, held, threatened);
      const now = values.of(queue, enemy, stake);
      for (let free = minus(allCells, cells); free !== EMPTY;) {
        const gap = firstRun(free);
        const place = countBelowRun(cells, gap);
        const opened = inserted(queue, place, 0, width);
        for (let left = types; left !== 0; left &= left - 1) {
          const type = 1 + lowestBit(left);
          const gain = values.of(replaced(opened, place, 0, type, width), enemy, stake) - now;
          best.offer(gain, deployment(type, spotOf(lane, 0)), gap);
        }
        free = minus(free, gap);
      }
    }
  }
}
