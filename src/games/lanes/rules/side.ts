import { EMPTY, has, sizeOf } from "../../../util/small-set.js";
import type { Grid } from "./grid.js";
import type { LanesLedger } from "./ledger.js";
import type { LaneSet } from "./move.js";

/** What belongs to one seat in a game of Lanes. */
export class Side {
  /** The lanes that it broke through last round. */
  held: LaneSet = EMPTY;
  breakthroughs = 0;
  /** How many times it has earned `bonusPoints`. */
  bonuses = 0;
  /** In thousandths: the points with which it began. */
  headStart = 0;
  /** Only the real game has one. */
  ledger: LanesLedger | undefined = undefined;

  constructor(
    readonly grid: Grid,
    /** The grid as the opponent sees it: as the round began if turns are hidden, else `grid` itself. */
    readonly shown: Grid,
    /** For each turn. */
    readonly actionPoints: number,
    /** The allowance that its loadout leaves it, and that which `without` does. */
    readonly lawful: number,
    public permitted: number,
  ) {}

  /** Returns the bonuses that it earns: none unless the lane was held. */
  breakThrough(lane: number, bonusesIfHeld: number): number {
    const bonuses = has(this.held, lane) ? bonusesIfHeld : 0;
    this.ledger?.breakthrough(lane, bonuses);
    return bonuses;
  }

  score(round: number, lanesWon: LaneSet, bonuses: number, enemy: Side): void {
    this.held = lanesWon;
    this.breakthroughs += sizeOf(lanesWon);
    this.bonuses += bonuses;
    if (enemy.ledger) this.ledger?.battle(round, sizeOf(lanesWon), bonuses, enemy.ledger);
  }

  /** With `conceal`, the copy has lost what the opponent can't see. */
  copy(conceal: boolean): Side {
    const grid = (conceal ? this.shown : this.grid).slice();
    const copy = new Side(
      grid,
      this.shown === this.grid ? grid : this.shown.slice(),
      this.actionPoints,
      this.lawful,
      this.permitted,
    );
    copy.headStart = this.headStart;
    copy.held = this.held;
    copy.breakthroughs = this.breakthroughs;
    copy.bonuses = this.bonuses;
    return copy;
  }
}
