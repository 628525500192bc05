import type { Rng } from "../../../contract/rng.js";
import { EMPTY, excluding, lowestOf, minus, only, withoutLowest } from "../../../util/small-set.js";
import type { CompiledRules } from "../rules/compiled.js";
import { afterFirstSlot, firstSlot, NO_SLOTS, type SlotSet } from "../rules/deck.js";
import { conversion, deployment, jump } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import type { Side } from "../rules/side.js";
import { cellOf, type CellSet, laneOf, type LaneSet, type Spot, spotOf } from "../rules/spot.js";
import { Baskets } from "./baskets.js";
import { Shortlist } from "./shortlist.js";
import { LaneValue, type Priorities } from "./value.js";

/** How an agent judges. With noise it misjudges, so that its mistakes are near misses. */
export interface Judgement {
  readonly weights: Priorities;
  readonly noise?: number;
  /** Whether it minds that what it buys will fight in the later rounds too. */
  readonly isThrifty?: boolean;
}

/** The design's "favourable": offers the mover's moves to `best`, each with what it would add to the value of its grid. */
export class Appraiser {
  readonly best: Shortlist;
  readonly value: LaneValue;
  private readonly noise: number;
  private side!: Side;
  /** Made when a decision first has to weigh gold. */
  private baskets: Baskets | undefined = undefined;

  constructor(
    readonly compiled: CompiledRules,
    { weights, noise = 0, isThrifty }: Judgement,
    isLogged: boolean,
  ) {
    this.best = new Shortlist(isLogged);
    this.value = new LaneValue(weights, compiled, isThrifty);
    this.noise = noise;
  }

  /** Begins a decision of the seat to move. */
  face(state: Position, rng: Rng): void {
    const { noise } = this;
    this.side = state.side(state.toMove);
    this.value.face(state);
    this.baskets = undefined;
    if (noise > 0) this.best.error = () => noise * (2 * rng.next() - 1);
  }

  /** Offers the spots of these `cells` by what is left without their unit. With `spare`, only those not needed. */
  offerUnits(lane: number, cells: CellSet, spare: boolean): void {
    const { value, best } = this;
    const { grid } = this.side;
    const { packing } = grid.deck;
    const formation = grid.formationIn(lane);
    value.turnTo(lane);
    const now = value.of(formation);
    for (let rest = cells; rest !== EMPTY; rest = withoutLowest(rest)) {
      const cell = lowestOf(rest);
      const left = packing.removed(formation, packing.placeOf(grid.cellsIn(lane), cell));
      if (spare && value.outcome(left).winner < value.outcome(formation).winner) continue;
      best.offer(value.of(left) - now, spotOf(lane, 0), only(cell));
    }
  }

  /** Every free cell of one gap gives a unit the same place, so a gap is weighed once. */
  offerJumps(from: Spot, lanes: LaneSet): void {
    const { value, best } = this;
    const { grid } = this.side;
    const { packing } = grid.deck;
    const home = laneOf(from);
    const formation = grid.formationIn(home);
    const place = grid.placeOf(from);
    const slot = packing.slotAt(formation, place);
    const left = packing.removed(formation, place);
    value.turnTo(home);
    const loss = value.of(left) - value.of(formation);
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      const taken = grid.cellsIn(lane);
      const others = lane === home ? left : grid.formationIn(lane);
      const cells = lane === home ? excluding(taken, cellOf(from)) : taken;
      value.turnTo(lane);
      const base = loss - value.of(others);
      for (let free = minus(this.compiled.allCells, taken); free !== EMPTY;) {
        const gap = packing.firstGap(free);
        const gain = base + value.of(packing.inserted(others, packing.placeOfGap(cells, gap), slot));
        best.offer(gain, jump(from, spotOf(lane, 0)), gap);
        free = minus(free, gap);
      }
    }
  }

  /** A conversion that takes gold gains less by what that gold would have bought. */
  offerConversions(at: Spot): void {
    const { value, best, side } = this;
    const { grid } = side;
    const { deck } = grid;
    const lane = laneOf(at);
    const formation = grid.formationIn(lane);
    const place = grid.placeOf(at);
    const old = deck.packing.slotAt(formation, place);
    value.turnTo(lane);
    const now = value.of(formation);
    for (let slots = side.convertible(old); slots !== NO_SLOTS; slots = afterFirstSlot(slots)) {
      const slot = firstSlot(slots);
      const gain = value.of(deck.packing.replaced(formation, place, old, slot)) - now;
      if (best.ignores(gain)) continue;
      const price = deck.costIn(slot) - deck.costIn(old);
      best.offer(price > 0 ? gain - this.forgone(price, lane) : gain, conversion(at, deck.typeIn(slot)), only(0));
    }
  }

  /** Every jump and conversion that the mover may make. */
  offerActions(): void {
    const { side, compiled } = this;
    const mayJump = side.mayJump();
    const mayConvert = side.mayConvert();
    for (let lane = 0; lane < compiled.lanes; lane++) {
      for (let rest = side.grid.cellsIn(lane); rest !== EMPTY; rest = withoutLowest(rest)) {
        const spot = spotOf(lane, lowestOf(rest));
        if (mayJump) this.offerJumps(spot, compiled.allLanes);
        if (mayConvert) this.offerConversions(spot);
      }
    }
  }

  offerDeployments(lanes: LaneSet, slots: SlotSet): void {
    const { value, best } = this;
    const { grid } = this.side;
    const { deck } = grid;
    const { packing } = deck;
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest)) {
      const lane = lowestOf(rest);
      const formation = grid.formationIn(lane);
      const cells = grid.cellsIn(lane);
      value.turnTo(lane);
      const now = value.of(formation);
      for (let free = minus(this.compiled.allCells, cells); free !== EMPTY;) {
        const gap = packing.firstGap(free);
        const place = packing.placeOfGap(cells, gap);
        const opened = packing.inserted(formation, place, 0);
        for (let left = slots; left !== NO_SLOTS; left = afterFirstSlot(left)) {
          const slot = firstSlot(left);
          const gain = value.of(packing.replaced(opened, place, 0, slot)) - now;
          best.offer(gain, deployment(deck.typeIn(slot), spotOf(lane, 0)), gap);
        }
        free = minus(free, gap);
      }
    }
  }

  /** What the mover's purchases lose if it has this much less gold. It leaves `lane` as the one at hand. */
  private forgone(price: number, lane: number): number {
    const { side, value } = this;
    const baskets = (this.baskets ??= new Baskets(side, value, this.compiled.allLanes));
    const loss = baskets.bestGain(side.gold) - baskets.bestGain(side.gold - price);
    value.turnTo(lane);
    return Math.max(0, loss);
  }
}
