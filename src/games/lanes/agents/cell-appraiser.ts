import { lowestBit } from "../../../util/bits.js";
import { minus, only, EMPTY, withoutLowest, lowestOf } from "../../../util/small-set.js";
import { type Queue, replaced, typeAt, NOBODY } from "../battle/queue.js";
import { CompiledRules } from "../rules/compiled.js";
import { cellsIn } from "../rules/grid.js";
import {
  cellOf,
  type CellSet,
  conversion,
  deployment,
  jump,
  laneOf,
  type LaneSet,
  type Spot,
  spotOf,
} from "../rules/move.js";
import { Appraiser } from "./appraiser.js";
import { best } from "./shortlist.js";
import { type Priorities, stakeIn } from "./value.js";

/** For a battle that sees cells: it weighs every cell by itself, where `Appraiser` weighs a gap once. */
class CellAppraiser extends Appraiser {
  /** The lane that is being weighed: both formations, and what is at stake. */
  private own: Queue = NOBODY;
  private enemy: Queue = NOBODY;
  private stake = 0;

  private turnTo(lane: number): void {
    this.own = this.compiled.formation(this.grid, lane);
    this.enemy = this.compiled.formation(this.seen, lane);
    this.stake = stakeIn(lane, this.held, this.threatened);
  }

  private worth(formation: Queue): number {
    return this.values.of(formation, this.enemy, this.stake);
  }

  /** The mover's formation with this type, or nobody, on a cell. */
  private with(cell: number, type: number): Queue {
    const { width } = this.compiled;
    return replaced(this.own, cell, typeAt(this.own, cell, width), type, width);
  }

  private freeIn(lane: number): CellSet {
    return minus(this.compiled.allCells, cellsIn(this.grid, lane));
  }

  override offerUnits(lane: number, cells: CellSet, spare: boolean): void {
    this.turnTo(lane);
    const now = this.worth(this.own);
    for (let rest = cells; rest !== EMPTY; rest = withoutLowest(rest)) {
      const left = this.with(lowestOf(rest), 0);
      if (spare && this.winner(left, this.enemy) < this.winner(this.own, this.enemy)) continue;
      best.offer(this.worth(left) - now, spotOf(lane, 0), only(lowestOf(rest)));
    }
  }

  override offerJumps(from: Spot, lanes: LaneSet): void {
    const home = laneOf(from);
    this.turnTo(home);
    const type = typeAt(this.own, cellOf(from), this.compiled.width);
    const left = this.with(cellOf(from), 0);
    const loss = this.worth(left) - this.worth(this.own);
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      this.turnTo(lane);
      if (lane === home) this.own = left;
      const now = this.worth(this.own);
      for (let free = this.freeIn(lane); free !== EMPTY; free = withoutLowest(free)) {
        const cell = lowestOf(free);
        best.offer(loss + (this.worth(this.with(cell, type)) - now), jump(from, spotOf(lane, 0)), only(cell));
      }
    }
  }

  override offerConversions(at: Spot, allowance: number): void {
    const { width, allTypes } = this.compiled;
    this.turnTo(laneOf(at));
    const now = this.worth(this.own);
    const old = typeAt(this.own, cellOf(at), width);
    for (let rest = allowance & allTypes & ~(1 << old); rest !== 0; rest &= rest - 1) {
      const type = lowestBit(rest);
      best.offer(this.worth(this.with(cellOf(at), type)) - now, conversion(at, type), only(0));
    }
  }

  override offerDeployments(lanes: LaneSet, allowance: number): void {
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      this.turnTo(lane);
      const now = this.worth(this.own);
      for (let free = this.freeIn(lane); free !== EMPTY; free = withoutLowest(free)) {
        const cell = lowestOf(free);
        for (let types = allowance & this.compiled.allTypes; types !== 0; types &= types - 1) {
          const type = lowestBit(types);
          best.offer(this.worth(this.with(cell, type)) - now, deployment(type, spotOf(lane, 0)), only(cell));
        }
      }
    }
  }
}

export const appraiserFor = (compiled: CompiledRules, priorities: Priorities): Appraiser =>
  compiled.seesCells ? new CellAppraiser(compiled, priorities) : new Appraiser(compiled, priorities);
