import { scramble } from "../../../util/bits.js";
import { EMPTY, excluding, has, including, membersOf, nthOf, sizeOf } from "../../../util/small-set.js";
import type { Deck } from "./deck.js";
import type { Formation } from "./formation.js";
import { CONVERT, DEPLOY, JUMP, kindOf, type LanesMove, originOf, targetOf, typeOf } from "./move.js";
import { cellOf, type CellSet, laneOf, type Spot, spotOf } from "./spot.js";

/** One seat's units. Their types are those of the table, and must be in the deck. */
export class Grid {
  private constructor(
    readonly deck: Deck,
    /** Two numbers for each lane: its formation, and its occupied cells. */
    private readonly lanes: number[],
  ) {}

  static empty(deck: Deck, lanes: number): Grid {
    // Built by pushing, so that V8 knows it for an array without holes.
    const numbers: number[] = [];
    while (numbers.length < 2 * lanes) numbers.push(0);
    return new Grid(deck, numbers);
  }

  copy(): Grid {
    return new Grid(this.deck, this.lanes.slice());
  }

  become({ lanes }: Grid): void {
    for (let i = 0; i < lanes.length; i++) this.lanes[i] = lanes[i];
  }

  formationIn(lane: number): Formation {
    return this.lanes[lane << 1] as Formation;
  }

  cellsIn(lane: number): CellSet {
    return this.lanes[(lane << 1) | 1] as CellSet;
  }

  /** The place in its lane's formation that a unit on this spot has, or would get. */
  placeOf(spot: Spot): number {
    return this.deck.packing.placeOf(this.cellsIn(laneOf(spot)), cellOf(spot));
  }

  isOccupied(spot: Spot): boolean {
    return has(this.cellsIn(laneOf(spot)), cellOf(spot));
  }

  /** Of an occupied spot. */
  slotOn(spot: Spot): number {
    return this.deck.packing.slotAt(this.formationIn(laneOf(spot)), this.placeOf(spot));
  }

  /** 0 where there is no unit. */
  typeOn(spot: Spot): number {
    return this.isOccupied(spot) ? this.deck.typeIn(this.slotOn(spot)) : 0;
  }

  countUnits(): number {
    let count = 0;
    for (let lane = 0; 2 * lane < this.lanes.length; lane++) count += sizeOf(this.cellsIn(lane));
    return count;
  }

  /** The `n`th occupied spot; with `freeOf` as all cells of a lane, the `n`th free one. */
  nthSpot(n: number, freeOf: CellSet = EMPTY): Spot {
    for (let lane = 0, rest = n; ; lane++) {
      const cells = (this.cellsIn(lane) ^ freeOf) as CellSet;
      if (rest < sizeOf(cells)) return spotOf(lane, nthOf(cells, rest));
      rest -= sizeOf(cells);
    }
  }

  /** The occupied ones. */
  spots(): Spot[] {
    const spots: Spot[] = [];
    for (let lane = 0; 2 * lane < this.lanes.length; lane++)
      for (const cell of membersOf(this.cellsIn(lane))) spots.push(spotOf(lane, cell));
    return spots;
  }

  put(spot: Spot, type: number): void {
    this.insert(spot, this.deck.slotOf(type));
  }

  remove(spot: Spot): void {
    const lane = laneOf(spot);
    const left = this.deck.packing.removed(this.formationIn(lane), this.placeOf(spot));
    this.setLane(lane, left, excluding(this.cellsIn(lane), cellOf(spot)));
  }

  /** What a legal move does to the units. */
  apply(move: LanesMove): void {
    const kind = kindOf(move);
    const to = targetOf(move);
    if (kind === DEPLOY) this.put(to, typeOf(move));
    else if (kind === JUMP) {
      const slot = this.slotOn(originOf(move));
      this.remove(originOf(move));
      this.insert(to, slot);
    } else if (kind === CONVERT) {
      const { deck } = this;
      const lane = laneOf(to);
      const slot = deck.slotOf(typeOf(move));
      this.lanes[lane << 1] = deck.packing.replaced(this.formationIn(lane), this.placeOf(to), this.slotOn(to), slot);
    }
  }

  after(move: LanesMove): Grid {
    const grid = this.copy();
    grid.apply(move);
    return grid;
  }

  /** The `i`th of two words for each lane that tell this grid from any other. */
  word(i: number): number {
    const { deck, lanes } = this;
    return i & 1 ? lanes[i] : deck.packing.hash(lanes[i] as Formation) ^ scramble(deck.hash);
  }

  private insert(spot: Spot, slot: number): void {
    const lane = laneOf(spot);
    const longer = this.deck.packing.inserted(this.formationIn(lane), this.placeOf(spot), slot);
    this.setLane(lane, longer, including(this.cellsIn(lane), cellOf(spot)));
  }

  private setLane(lane: number, formation: Formation, cells: CellSet): void {
    this.lanes[lane << 1] = formation;
    this.lanes[(lane << 1) | 1] = cells;
  }
}
