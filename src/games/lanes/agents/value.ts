import { z } from "zod";
import { lowestBit } from "../../../core/bits.js";
import { otherSeat } from "../../../core/state.js";
import { type Battles, ENEMY_BONUS, HEALTH, OWN_BONUS, SCRATCH, TABLE_BITS, WINNER } from "../battle.js";
import type { Board } from "../board.js";
import { cellsIn, firstGap, type Grid, placeOf, placeOfGap, queueIn } from "../grid.js";
import { cellOf, conversion, deployment, jump, laneOf, MAY_CONVERT, MAY_JUMP, type Spot, spotOf } from "../move.js";
import { inserted, type Queue, removed, replaced, typeAt } from "../queue.js";
import type { LanesState } from "../state.js";
import { Shortlist } from "./shortlist.js";

export interface Priorities {
  readonly bonus: number;
  readonly block: number;
  readonly counter: number;
  readonly margin: number;
}

export function prioritiesSchema(defaults: Priorities): z.ZodType<Priorities> {
  const weight = (name: keyof Priorities, meaning: string): z.ZodDefault<z.ZodNumber> =>
    z.number().min(0).default(defaults[name]).describe(meaning);
  return z
    .strictObject({
      bonus: weight("bonus", "Collect own bonus points."),
      block: weight("block", "Deny the opponent's bonus points."),
      counter: weight("counter", "Win lanes by countering."),
      margin: weight("margin", "How much a clear win counts over a narrow one."),
    })
    .prefault({});
}

/** Keeps one appraiser for each set of priorities, for as long as the board stays the same. */
export function appraiserFor(board: Board, priorities: Priorities): Appraiser {
  let appraiser = appraisers.get(priorities);
  if (appraiser?.board !== board) appraisers.set(priorities, (appraiser = new Appraiser(board, priorities)));
  return appraiser;
}

const appraisers = new WeakMap<Priorities, Appraiser>();

/** One is enough for a thread: a decision fills it and picks from it before the next begins. */
const best = new Shortlist();

/** What is at stake in a lane. An outcome's value for each stands at that offset. */
const OPEN = 0;
const HELD = 1;
const THREATENED = 2;

/**
 * The design's "favourable": values the mover's grid lane by lane, by a trial battle against the enemy's grid
 * as seen, and offers moves to `best` with what they would gain.
 */
export class Appraiser {
  readonly best = best;
  private grid: Grid;
  private seen: Grid;
  private held = 0;
  private threatened = 0;
  /** Of the lane that `aim` was last given. */
  private enemy: Queue = 0;
  private stake = OPEN;
  private readonly battles: Battles;
  private readonly table: Uint16Array;
  /** Laid out like the outcomes of `battles`, and filled below `priced`. */
  private values = new Float64Array(1024);
  private priced = SCRATCH + 4;

  constructor(
    readonly board: Board,
    private readonly priorities: Priorities,
  ) {
    this.battles = board.battles;
    this.table = this.battles.table;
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
    this.aim(lane);
    return this.worth(queue);
  }

  private aim(lane: number): void {
    this.enemy = queueIn(this.seen, lane);
    this.stake = ((this.held >> lane) & 1) * HELD + ((this.threatened >> lane) & 1) * THREATENED;
  }

  /** Kept this short so that the compiler inlines it: a game spends half its time here. */
  private worth(queue: Queue): number {
    const { enemy } = this;
    const at = (queue | enemy) >> TABLE_BITS === 0 ? this.table[(enemy << TABLE_BITS) | queue] : 0;
    const priced = at !== 0 && at < this.priced ? at : this.lookUp(queue);
    return this.values[priced + this.stake];
  }

  private lookUp(queue: Queue): number {
    const at = this.battles.outcome(queue, this.enemy);
    if (at >= this.values.length) {
      const values = new Float64Array(2 * at);
      values.set(this.values);
      this.values = values;
    }
    if (at === SCRATCH) this.price(at);
    for (; this.priced <= at; this.priced += 4) this.price(this.priced);
    return at;
  }

  /** The value formula. */
  private price(at: number): void {
    const { bonus, block, counter, margin } = this.priorities;
    const { outcomes } = this.battles;
    // Absurdly large weights shrink together, so that no value overflows.
    const magnitude = Math.log2(Math.max(bonus, block, counter)) + Math.log2(1 + margin);
    const scale = 2 ** -Math.max(0, Math.ceil(magnitude) - 980);
    const points = this.board.bonusPoints / 1000;
    const countering = counter * scale * outcomes[at + WINNER] + counter * scale * margin * outcomes[at + HEALTH];
    this.values[at + OPEN] = countering;
    this.values[at + HELD] = countering + bonus * scale * points * outcomes[at + OWN_BONUS];
    this.values[at + THREATENED] = countering - block * scale * points * outcomes[at + ENEMY_BONUS];
  }

  /** +1 if the mover would break through with this queue, −1 if the enemy would, else 0. */
  private winner(queue: Queue): number {
    return this.battles.outcomes[this.battles.outcome(queue, this.enemy) + WINNER];
  }

  /** Offers the spots of these `cells` by what is left without their unit. With `spare`, only those not needed. */
  offerUnits(lane: number, cells: number, spare: boolean): void {
    if (cells === 0) return;
    const { width } = this.board;
    const queue = queueIn(this.grid, lane);
    const all = cellsIn(this.grid, lane);
    this.aim(lane);
    const now = this.worth(queue);
    for (let rest = all, place = 0; rest !== 0; rest &= rest - 1, place++) {
      const cell = rest & -rest & cells;
      const left = removed(queue, place, width);
      if (cell === 0 || (spare && this.winner(left) < this.winner(queue))) continue;
      best.offer(this.worth(left) - now, spotOf(lane, 0), cell);
    }
  }

  offerJumps(from: Spot, lanes: number): void {
    const { grid } = this;
    const { width, allCells } = this.board;
    const home = laneOf(from);
    const queue = queueIn(grid, home);
    const place = placeOf(cellsIn(grid, home), cellOf(from));
    const type = typeAt(queue, place, width);
    const left = removed(queue, place, width);
    this.aim(home);
    const loss = this.worth(left) - this.worth(queue);
    for (let rest = lanes; rest !== 0; rest &= rest - 1) {
      const lane = lowestBit(rest);
      const taken = cellsIn(grid, lane);
      const others = lane === home ? left : queueIn(grid, lane);
      const cells = lane === home ? taken ^ (1 << cellOf(from)) : taken;
      this.aim(lane);
      const base = loss - this.worth(others);
      for (let free = taken ^ allCells, gap: number; free !== 0; free ^= gap) {
        gap = firstGap(free);
        const gain = base + this.worth(inserted(others, placeOfGap(cells, gap), type, width));
        best.offer(gain, jump(from, spotOf(lane, 0)), gap);
      }
    }
  }

  offerConversions(at: Spot, allowance: number): void {
    const { width, types } = this.board;
    const lane = laneOf(at);
    const queue = queueIn(this.grid, lane);
    const place = placeOf(cellsIn(this.grid, lane), cellOf(at));
    const allowed = allowance & ~(1 << typeAt(queue, place, width));
    this.aim(lane);
    const now = this.worth(queue);
    for (let type = 1; type <= types; type++) {
      if (((allowed >> type) & 1) === 0) continue;
      best.offer(this.worth(replaced(queue, place, type, width)) - now, conversion(at, type), 1);
    }
  }

  /** Every jump and conversion that the allowance has. */
  offerActions(allowance: number): void {
    const { lanes, allLanes } = this.board;
    for (let lane = 0; lane < lanes; lane++) {
      for (let rest = cellsIn(this.grid, lane); rest !== 0; rest &= rest - 1) {
        const spot = spotOf(lane, lowestBit(rest));
        if (allowance & MAY_JUMP) this.offerJumps(spot, allLanes);
        if (allowance & MAY_CONVERT) this.offerConversions(spot, allowance);
      }
    }
  }

  offerDeployments(lanes: number, allowance: number): void {
    const { width, types, allCells } = this.board;
    for (let rest = lanes; rest !== 0; rest &= rest - 1) {
      const lane = lowestBit(rest);
      const queue = queueIn(this.grid, lane);
      const cells = cellsIn(this.grid, lane);
      this.aim(lane);
      const now = this.worth(queue);
      for (let free = cells ^ allCells, gap: number; free !== 0; free ^= gap) {
        gap = firstGap(free);
        const place = placeOfGap(cells, gap);
        const opened = inserted(queue, place, 0, width);
        for (let type = 1; type <= types; type++) {
          if (((allowance >> type) & 1) === 0) continue;
          best.offer(this.worth(opened | (type << (place * width))) - now, deployment(type, spotOf(lane, 0)), gap);
        }
      }
    }
  }
}
