import { lowestOfByte } from "../../../core/bits.js";
import { otherSeat } from "../../../core/state.js";
import { WINNER } from "../battle.js";
import type { Board } from "../board.js";
import { cellsIn, firstGap, type Grid, placeOf, placeOfGap, queueIn } from "../grid.js";
import { cellOf, conversion, deployment, jump, laneOf, MAY_CONVERT, MAY_JUMP, type Spot, spotOf } from "../move.js";
import { inserted, type Queue, removed, typeAt } from "../queue.js";
import type { LanesState } from "../state.js";
import { best } from "./shortlist.js";
import { type LaneValues, laneValues, type Priorities, stakeIn } from "./value.js";

/**
 * The design's "favourable": values the mover's grid lane by lane, by a trial battle against the enemy's grid
 * as seen, and offers moves to `best` with what they would gain.
 */
export class Appraiser {
  private grid: Grid;
  private held = 0;
  private threatened = 0;
  private seen: Grid;
  private readonly values: LaneValues;

  constructor(
    readonly board: Board,
    priorities: Priorities,
  ) {
    this.values = laneValues(board, priorities);
    this.grid = this.seen = board.emptyGrid;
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

  /** The value of the mover's side of a lane, if it had this queue. */
  value(lane: number, queue: Queue): number {
    return this.values.of(queue, queueIn(this.seen, lane), stakeIn(lane, this.held, this.threatened));
  }

  /** +1 if the mover would break through with this queue, −1 if the enemy would, else 0. */
  private winner(queue: Queue, enemy: Queue): number {
    const { battles } = this.board;
    return battles.outcomes[battles.outcome(queue, enemy) + WINNER];
  }

  /** Offers the spots of these `cells` by what is left without their unit. With `spare`, only those not needed. */
  offerUnits(lane: number, cells: number, spare: boolean): void {
    const { grid, values } = this;
    const { width } = this.board;
    const queue = queueIn(grid, lane);
    const enemy = queueIn(this.seen, lane);
    const stake = stakeIn(lane, this.held, this.threatened);
    const now = values.of(queue, enemy, stake);
    for (let rest = cellsIn(grid, lane) | 0, place = 0; rest !== 0; rest &= rest - 1, place++) {
      const cell = rest & ~(rest - 1) & cells;
      const left = removed(queue, place, width);
      if (cell === 0 || (spare === true && this.winner(left, enemy) < this.winner(queue, enemy))) continue;
      best.offer(values.of(left, enemy, stake) - now, spotOf(lane, 0), cell);
    }
  }

  offerJumps(from: Spot, lanes: number): void {
    const { grid, seen, values, held, threatened } = this;
    const { width, allCells } = this.board;
    const home = laneOf(from);
    const queue = queueIn(grid, home);
    const place = placeOf(cellsIn(grid, home), cellOf(from));
    const type = typeAt(queue, place, width);
    const left = removed(queue, place, width);
    let enemy = queueIn(seen, home);
    let stake = stakeIn(home, held, threatened);
    const loss = values.of(left, enemy, stake) - values.of(queue, enemy, stake);
    for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
      const lane = lowestOfByte(rest);
      const taken = cellsIn(grid, lane) | 0;
      const others = lane === home ? left : queueIn(grid, lane) | 0;
      const cells = lane === home ? taken ^ (1 << cellOf(from)) : taken;
      enemy = queueIn(seen, lane);
      stake = stakeIn(lane, held, threatened);
      const base = loss - values.of(others, enemy, stake);
      for (let free = taken ^ allCells; free !== 0;) {
        const gap = firstGap(free);
        const gain = base + values.of(inserted(others, placeOfGap(cells, gap), type, width), enemy, stake);
        best.offer(gain, jump(from, spotOf(lane, 0)), gap);
        free ^= gap;
      }
    }
  }

  offerConversions(at: Spot, allowance: number): void {
    const { grid, values } = this;
    const { width, allTypes } = this.board;
    const lane = laneOf(at);
    const queue = queueIn(grid, lane);
    const place = placeOf(cellsIn(grid, lane), cellOf(at));
    const old = typeAt(queue, place, width);
    const enemy = queueIn(this.seen, lane);
    const stake = stakeIn(lane, this.held, this.threatened);
    const now = values.of(queue, enemy, stake);
    for (let rest = (allowance & allTypes & ~(1 << old)) >> 1; rest !== 0; rest &= rest - 1) {
      const type = 1 + lowestOfByte(rest);
      best.offer(values.of(queue ^ ((old ^ type) << (place * width)), enemy, stake) - now, conversion(at, type), 1);
    }
  }

  /** Every jump and conversion that the allowance has. */
  offerActions(allowance: number): void {
    const { lanes, allLanes } = this.board;
    for (let lane = 0; lane < lanes; lane++) {
      for (let rest = cellsIn(this.grid, lane) | 0; rest !== 0; rest &= rest - 1) {
        const spot = spotOf(lane, lowestOfByte(rest));
        if (allowance & MAY_JUMP) this.offerJumps(spot, allLanes);
        if (allowance & MAY_CONVERT) this.offerConversions(spot, allowance);
      }
    }
  }

  offerDeployments(lanes: number, allowance: number): void {
    const { grid, seen, values, held, threatened } = this;
    const { width, allTypes, allCells } = this.board;
    const types = (allowance & allTypes) >> 1;
    for (let rest = lanes | 0; rest !== 0; rest &= rest - 1) {
      const lane = lowestOfByte(rest);
      const queue = queueIn(grid, lane);
      const cells = cellsIn(grid, lane);
      const enemy = queueIn(seen, lane);
      const stake = stakeIn(lane, held, threatened);
      const now = values.of(queue, enemy, stake);
      for (let free = cells ^ allCells; free !== 0;) {
        const gap = firstGap(free);
        const place = placeOfGap(cells, gap);
        const opened = inserted(queue, place, 0, width);
        for (let left = types; left !== 0; left &= left - 1) {
          const type = 1 + lowestOfByte(left);
          const gain = values.of(opened | (type << (place * width)), enemy, stake) - now;
          best.offer(gain, deployment(type, spotOf(lane, 0)), gap);
        }
        free ^= gap;
      }
    }
  }
}
