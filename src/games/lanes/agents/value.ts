import { z } from "zod";
import { lowestBit } from "../../../core/bits.js";
import { otherSeat } from "../../../core/state.js";
import { ENEMY_BONUS, HEALTH, OWN_BONUS, WINNER } from "../battle.js";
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
const shortlist = new Shortlist();

/**
 * The design's "favourable": values the mover's grid lane by lane, by a trial battle against the enemy's grid
 * as seen, and offers moves to `best` with what they would gain.
 */
export class Appraiser {
  readonly best = shortlist;
  private grid: Grid;
  private seen: Grid;
  private held = 0;
  private threatened = 0;
  private readonly bonus: number;
  private readonly block: number;
  private readonly counter: number;
  private readonly margin: number;

  constructor(
    readonly board: Board,
    { bonus, block, counter, margin }: Priorities,
  ) {
    // Absurdly large weights shrink together, so that no value overflows.
    const magnitude = Math.log2(Math.max(bonus, block, counter)) + Math.log2(1 + margin);
    const scale = 2 ** -Math.max(0, Math.ceil(magnitude) - 980);
    this.bonus = bonus * scale * (board.bonusPoints / 1000);
    this.block = block * scale * (board.bonusPoints / 1000);
    this.counter = counter * scale;
    this.margin = counter * scale * margin;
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

  value(lane: number, queue: Queue): number {
    const { battles } = this.board;
    const { outcomes } = battles;
    const at = battles.outcome(queue, queueIn(this.seen, lane));
    return (
      this.bonus * ((this.held >> lane) & 1) * outcomes[at + OWN_BONUS] -
      this.block * ((this.threatened >> lane) & 1) * outcomes[at + ENEMY_BONUS] +
      (this.counter * outcomes[at + WINNER] + this.margin * outcomes[at + HEALTH])
    );
  }

  /** +1 if the mover would break through with this queue, −1 if the enemy would, else 0. */
  winner(lane: number, queue: Queue): number {
    const { battles } = this.board;
    return battles.outcomes[battles.outcome(queue, queueIn(this.seen, lane)) + WINNER];
  }

  /** Offers the spots of these `cells` by what is left without their unit. With `spare`, only those not needed to win. */
  offerUnits(lane: number, cells: number, spare: boolean): void {
    const queue = queueIn(this.grid, lane);
    const now = this.value(lane, queue);
    for (let rest = cells; rest !== 0; rest &= rest - 1) {
      const left = removed(queue, placeOf(cellsIn(this.grid, lane), lowestBit(rest)), this.board.width);
      if (spare && this.winner(lane, left) < this.winner(lane, queue)) continue;
      this.best.offer(this.value(lane, left) - now, spotOf(lane, 0), rest & -rest);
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
    const now = this.value(home, queue);
    const loss = this.value(home, left) - now;
    for (let rest = lanes; rest !== 0; rest &= rest - 1) {
      const lane = lowestBit(rest);
      const others = lane === home ? left : queueIn(grid, lane);
      const cells = lane === home ? cellsIn(grid, lane) ^ (1 << cellOf(from)) : cellsIn(grid, lane);
      const base = lane === home ? -now : loss - this.value(lane, others);
      for (let free = cellsIn(grid, lane) ^ allCells; free !== 0;) {
        const gap = firstGap(free);
        const gain = base + this.value(lane, inserted(others, placeOfGap(cells, gap), type, width));
        this.best.offer(gain, jump(from, spotOf(lane, 0)), gap);
        free ^= gap;
      }
    }
  }

  offerConversions(at: Spot, allowance: number): void {
    const { width, types } = this.board;
    const lane = laneOf(at);
    const queue = queueIn(this.grid, lane);
    const place = placeOf(cellsIn(this.grid, lane), cellOf(at));
    const allowed = allowance & ~(1 << typeAt(queue, place, width));
    const now = this.value(lane, queue);
    for (let type = 1; type <= types; type++) {
      if (((allowed >> type) & 1) === 0) continue;
      this.best.offer(this.value(lane, replaced(queue, place, type, width)) - now, conversion(at, type), 1);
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
      const now = this.value(lane, queue);
      for (let free = cells ^ allCells; free !== 0;) {
        const gap = firstGap(free);
        const place = placeOfGap(cells, gap);
        for (let type = 1; type <= types; type++) {
          if (((allowance >> type) & 1) === 0) continue;
          const gain = this.value(lane, inserted(queue, place, type, width)) - now;
          this.best.offer(gain, deployment(type, spotOf(lane, 0)), gap);
        }
        free ^= gap;
      }
    }
  }
}
