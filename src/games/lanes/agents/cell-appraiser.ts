import { bitsOf } from "../../../util/bits.js";
import { membersOf, minus, only } from "../../../util/small-set.js";
import { type Queue, replaced, typeAt } from "../battle/queue.js";
import { CompiledRules } from "../rules/compiled.js";
import { cellsIn, typeOn } from "../rules/grid.js";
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
import type { Priorities } from "./value.js";

/** For a battle that sees cells: it weighs every cell by itself, where `Appraiser` weighs a gap once. */
class CellAppraiser extends Appraiser {
  /** What it gains to have this type, or nobody, on a cell of that formation. */
  private gain(lane: number, formation: Queue, cell: number, type: number): number {
    return this.value(lane, this.changed(formation, cell, type)) - this.value(lane, formation);
  }

  private changed(formation: Queue, cell: number, type: number): Queue {
    const { width } = this.compiled;
    return replaced(formation, cell, typeAt(formation, cell, width), type, width);
  }

  private own(lane: number): Queue {
    return this.compiled.formation(this.grid, lane);
  }

  private freeIn(lane: number): number[] {
    return membersOf(minus(this.compiled.allCells, cellsIn(this.grid, lane)));
  }

  override offerUnits(lane: number, cells: CellSet, spare: boolean): void {
    const [own, enemy] = [this.own(lane), this.compiled.formation(this.seen, lane)];
    for (const cell of membersOf(cells)) {
      if (spare && this.winner(this.changed(own, cell, 0), enemy) < this.winner(own, enemy)) continue;
      best.offer(this.gain(lane, own, cell, 0), spotOf(lane, 0), only(cell));
    }
  }

  override offerJumps(from: Spot, lanes: LaneSet): void {
    const [home, type] = [laneOf(from), typeOn(this.grid, from, this.compiled.width)];
    const loss = this.gain(home, this.own(home), cellOf(from), 0);
    for (const lane of membersOf(lanes)) {
      const others = lane === home ? this.changed(this.own(home), cellOf(from), 0) : this.own(lane);
      for (const cell of this.freeIn(lane))
        best.offer(loss + this.gain(lane, others, cell, type), jump(from, spotOf(lane, 0)), only(cell));
    }
  }

  override offerConversions(at: Spot, allowance: number): void {
    const { width, allTypes } = this.compiled;
    for (const type of bitsOf(allowance & allTypes & ~(1 << typeOn(this.grid, at, width))))
      best.offer(this.gain(laneOf(at), this.own(laneOf(at)), cellOf(at), type), conversion(at, type), only(0));
  }

  override offerDeployments(lanes: LaneSet, allowance: number): void {
    const types = bitsOf(allowance & this.compiled.allTypes);
    for (const lane of membersOf(lanes)) {
      const own = this.own(lane);
      for (const cell of this.freeIn(lane))
        for (const type of types)
          best.offer(this.gain(lane, own, cell, type), deployment(type, spotOf(lane, 0)), only(cell));
    }
  }
}

export const appraiserFor = (compiled: CompiledRules, priorities: Priorities): Appraiser =>
  compiled.seesCells ? new CellAppraiser(compiled, priorities) : new Appraiser(compiled, priorities);
