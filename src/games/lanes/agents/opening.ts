import type { Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import { countBits, nthBit } from "../../../util/bits.js";
import { countBelow, excluding, nthOf, sizeOf } from "../../../util/small-set.js";
import type { CompiledRules } from "../rules/compiled.js";
import { NO_SLOTS, type SlotSet, slotsIn, withoutSlot } from "../rules/deck.js";
import { conversion, deployment, jump, type LanesMove } from "../rules/move.js";
import type { Side } from "../rules/side.js";
import { cellOf, laneOf, type Spot, spotOf } from "../rules/spot.js";
import type { LanesState } from "../state.js";

export const OPENING_ROUNDS = 3;

/** The rounds before the procedures begin. */
export const openingRoundsOf = ({ opening }: { readonly opening?: unknown }): number =>
  Array.isArray(opening) ? opening.length : OPENING_ROUNDS;

/** The stage of a round after its two actions and its deployment. */
const DEPLOYED = 3;

interface Unit {
  spot: Spot;
  type: number;
}

/** The design's script for the first three rounds. Each method returns nothing where its move is left out. */
export class Opening {
  /** The units as the script left them, the oldest first. */
  private units: Unit[] = [];
  private abandoned = false;
  private round = 0;
  private stage = 0;
  private side!: Side;
  private readonly front = this.compiled.rules.frontCell - 1;
  private readonly reserve = this.compiled.rules.reserveCell - 1;

  constructor(
    private readonly compiled: CompiledRules,
    /** No luck: the first option at every choice. */
    private readonly fixed: boolean,
    private readonly retreatChance: number,
    private readonly explain?: Explain,
  ) {}

  /** The script's next move, or nothing once it has been abandoned, or has only left gold to spend. */
  next(state: LanesState, rng: Rng): LanesMove | undefined {
    if (state.round !== this.round) {
      this.round = state.round;
      this.stage = 0;
    }
    if (this.stage === DEPLOYED) return undefined;
    if (this.abandoned || !this.isAsLeft(state)) return this.abandon("the grid is not as the script left it");
    this.side = state.side(state.toMove);
    while (this.round > 1 && this.stage < 2) {
      const stage = this.stage++;
      const first = this.units[0];
      const second = this.units[this.round - 2];
      let move: LanesMove | undefined;
      if (this.round === 2) move = stage === 0 ? this.retreat(first, rng) : this.convert(first, rng);
      else move = stage === 0 ? this.vary(first, second, rng) : this.vary(second, first, rng);
      if (move !== undefined) return move;
    }
    return (
      this.deploy(rng) ??
      this.abandon(`${this.compiled.isPriced ? "its gold" : '"without"'} leaves the script no unit to deploy`)
    );
  }

  /** Takes the grid at the start of a turn as the script's own work. */
  follow(state: LanesState): void {
    const { grid } = state.side(state.toMove);
    const firstLane = state.round > 2 && this.units.length > 0 ? laneOf(this.units[0].spot) : 0;
    const units = grid.spots().map((spot) => ({ spot, type: grid.typeOn(spot) }));
    this.units = units.sort((a, b) => Number(laneOf(b.spot) === firstLane) - Number(laneOf(a.spot) === firstLane));
    const onMarks = units.every(({ spot }) => cellOf(spot) === this.front || cellOf(spot) === this.reserve);
    const apart = new Set(units.map(({ spot }) => laneOf(spot))).size === units.length;
    if (state.round !== this.round) this.abandoned ||= state.round !== this.round + 1 || !onMarks || !apart;
    this.round = state.round;
    this.stage = 0;
  }

  /** For a script with no memory. The grid doesn't show which unit is the older, so that is drawn. */
  resume(state: LanesState, rng: Rng): void {
    this.round = state.round - 1;
    this.follow(state);
    const marks = this.units.map(({ spot }) => cellOf(spot));
    this.abandoned ||= state.round === 2 ? marks[0] !== this.front : marks[0] !== marks[1];
    if (this.units.length === 2 && this.choose(2, rng) === 1) this.units.reverse();
  }

  private isAsLeft(state: LanesState): boolean {
    const { grid } = state.side(state.toMove);
    const { units } = this;
    if (units.length !== this.round - 1 || grid.countUnits() !== units.length) return false;
    for (const { spot, type } of units) if (grid.typeOn(spot) !== type) return false;
    return true;
  }

  private abandon(why: string): undefined {
    if (!this.abandoned) this.explain?.(`Opening: ${why}, so the rest of it is played as greedy.`);
    this.abandoned = true;
  }

  private retreat(unit: Unit, rng: Rng): LanesMove | undefined {
    if (this.fixed || rng.next() >= this.retreatChance) return undefined;
    return this.jump(unit, spotOf(laneOf(unit.spot), this.reserve), "the first unit retreats to the reserve mark");
  }

  /** With equal chance: leave the unit, convert it, or jump it to another mark outside the other's lane. */
  private vary(unit: Unit, other: Unit, rng: Rng): LanesMove | undefined {
    const action = this.choose(3, rng);
    if (action === 0) return undefined;
    if (action === 1) return this.convert(unit, rng);
    const lanes = excluding(this.compiled.allLanes, laneOf(other.spot));
    // Marks count 0, 1 in the first of those lanes, 2, 3 in the next, and so on; the unit's own is skipped.
    const own = 2 * countBelow(lanes, laneOf(unit.spot)) + Number(cellOf(unit.spot) === this.reserve);
    const drawn = rng.int(2 * sizeOf(lanes) - 1);
    const mark = drawn + Number(drawn >= own);
    const to = spotOf(nthOf(lanes, mark >> 1), mark & 1 ? this.reserve : this.front);
    return this.jump(unit, to, "a unit jumps to another mark");
  }

  private jump(unit: Unit, to: Spot, what: string): LanesMove | undefined {
    if (!this.side.mayJump()) return undefined;
    const move = jump(unit.spot, to);
    unit.spot = to;
    this.explain?.(`Opening: ${what}.`);
    return move;
  }

  private convert(unit: Unit, rng: Rng): LanesMove | undefined {
    const { side } = this;
    const { deck } = side.grid;
    const spare = this.compiled.isPriced ? this.spareGold() : 0;
    const slot = deck.slotOf(unit.type);
    const slots = this.fresh(side.payable(spare + deck.costIn(slot))) & side.convertible(slot, spare);
    if (slots === NO_SLOTS) return undefined;
    unit.type = deck.typeIn(this.chooseBit(slots, rng));
    this.explain?.("Opening: a unit converts to another type.");
    return conversion(unit.spot, unit.type);
  }

  /** Beyond the price of the cheapest unit, which it is still to deploy. */
  private spareGold(): number {
    const { gold, grid } = this.side;
    return Math.max(0, gold - Math.min(...slotsIn(this.side.usable()).map((slot) => grid.deck.costIn(slot))));
  }

  private deploy(rng: Rng): LanesMove | undefined {
    const { units, compiled, side } = this;
    const slots = this.fresh(side.payable()) & side.deployable();
    if (slots === NO_SLOTS) return undefined;
    let spot: Spot;
    if (this.round === 1) {
      spot = spotOf(this.choose(compiled.lanes, rng), this.front);
      this.explain?.("Opening: the first unit goes on a front mark.");
    } else if (this.round === 2) {
      spot = spotOf(this.chooseBit(excluding(compiled.allLanes, laneOf(units[0].spot)), rng), cellOf(units[0].spot));
      this.explain?.("Opening: the second unit goes into another lane, on the same mark as the first.");
    } else {
      const host = units[this.choose(2, rng)].spot;
      spot = spotOf(laneOf(host), this.front + this.reserve - cellOf(host));
      this.explain?.("Opening: the third unit joins one of the others, on that lane's free mark.");
    }
    const type = side.grid.deck.typeIn(this.chooseBit(slots, rng));
    this.stage = DEPLOYED;
    units.push({ spot, type });
    return deployment(type, spot);
  }

  /** Those of these types that no unit has; where each is in use, all of them. */
  private fresh(slots: SlotSet): SlotSet {
    let unused = slots;
    for (const { type } of this.units) unused = withoutSlot(unused, this.side.grid.deck.slotOf(type));
    return unused || slots;
  }

  private choose(options: number, rng: Rng): number {
    return this.fixed ? 0 : rng.int(options);
  }

  private chooseBit(set: number, rng: Rng): number {
    return nthBit(set, this.choose(countBits(set), rng));
  }
}
