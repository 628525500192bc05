import type { Explain } from "../../../contract/agent.js";
import type { Rng } from "../../../contract/rng.js";
import { countBits, nthBit } from "../../../util/bits.js";
import { countBelow, excluding, nthOf, sizeOf } from "../../../util/small-set.js";
import type { CompiledRules } from "../rules/compiled.js";
import { countUnits, spotsOf, typeOn } from "../rules/grid.js";
import {
  ALL_TYPES,
  cellOf,
  conversion,
  deployment,
  jump,
  laneOf,
  type LanesMove,
  MAY_CONVERT,
  MAY_JUMP,
  type Spot,
  spotOf,
} from "../rules/move.js";
import type { LanesState } from "../state.js";

export const OPENING_ROUNDS = 3;

/** The rounds before the procedures begin. */
export const openingRoundsOf = ({ opening }: { readonly opening?: unknown }): number =>
  Array.isArray(opening) ? opening.length : OPENING_ROUNDS;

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
  private allowance = 0;
  private readonly front: number;
  private readonly reserve: number;

  constructor(
    private readonly compiled: CompiledRules,
    /** No luck: the first option at every choice. */
    private readonly fixed: boolean,
    private readonly retreatChance: number,
    private readonly explain?: Explain,
  ) {
    this.front = compiled.rules.frontCell - 1;
    this.reserve = compiled.rules.reserveCell - 1;
  }

  /** The script's next move, or nothing once it has been abandoned. */
  next(state: LanesState, rng: Rng): LanesMove | undefined {
    if (state.round !== this.round) {
      this.round = state.round;
      this.stage = 0;
    }
    if (this.abandoned || !this.isAsLeft(state)) return this.abandon("the grid is not as the script left it");
    this.allowance = state.allowance();
    while (this.round > 1 && this.stage < 2) {
      const stage = this.stage++;
      const first = this.units[0];
      const second = this.units[this.round - 2];
      let move: LanesMove | undefined;
      if (this.round === 2) move = stage === 0 ? this.retreat(first, rng) : this.convert(first, rng);
      else move = stage === 0 ? this.vary(first, second, rng) : this.vary(second, first, rng);
      if (move !== undefined) return move;
    }
    return this.deploy(rng) ?? this.abandon('"without" leaves the script no unit to deploy');
  }

  /** Takes the grid at the start of a turn as the script's own work. */
  follow(state: LanesState): void {
    const { grid } = state.side(state.toMove);
    const firstLane = state.round > 2 && this.units.length > 0 ? laneOf(this.units[0].spot) : 0;
    const units = spotsOf(grid).map((spot) => ({ spot, type: typeOn(grid, spot, this.compiled.width) }));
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
    if (units.length !== this.round - 1 || countUnits(grid) !== units.length) return false;
    for (const { spot, type } of units) if (typeOn(grid, spot, this.compiled.width) !== type) return false;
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
    if (!(this.allowance & MAY_JUMP)) return undefined;
    const move = jump(unit.spot, to);
    unit.spot = to;
    this.explain?.(`Opening: ${what}.`);
    return move;
  }

  private convert(unit: Unit, rng: Rng): LanesMove | undefined {
    const types = this.freshTypes() & ~(1 << unit.type);
    if (!(this.allowance & MAY_CONVERT) || types === 0) return undefined;
    unit.type = this.chooseBit(types, rng);
    this.explain?.("Opening: a unit converts to another type.");
    return conversion(unit.spot, unit.type);
  }

  private deploy(rng: Rng): LanesMove | undefined {
    const { units, compiled } = this;
    const types = this.freshTypes();
    if (types === 0) return undefined;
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
    const type = this.chooseBit(types, rng);
    units.push({ spot, type });
    return deployment(type, spot);
  }

  /** The allowed types that no unit has; where every type is in use, all that are allowed. */
  private freshTypes(): number {
    let unused = this.compiled.allTypes;
    for (const { type } of this.units) unused &= ~(1 << type);
    return (unused || ALL_TYPES) & this.allowance;
  }

  private choose(options: number, rng: Rng): number {
    return this.fixed ? 0 : rng.int(options);
  }

  private chooseBit(set: number, rng: Rng): number {
    return nthBit(set, this.choose(countBits(set), rng));
  }
}
