import { EMPTY, has, lowestOf, sizeOf, withoutLowest } from "../../../util/small-set.js";
import type { Trials } from "../battle/trials.js";
import type { CompiledRules } from "./compiled.js";
import { NO_SLOTS, type SlotSet, withoutSlot, onlySlot } from "./deck.js";
import type { Grid } from "./grid.js";
import { BY_TYPE, type LanesLedger } from "./ledger.js";
import { MAX_DECK } from "./limits.js";
import { CONVERT, DEPLOY, isAction, JUMP, kindOf, type LanesMove, targetOf, typeOf } from "./move.js";
import type { LaneSet } from "./spot.js";

/** A move of the turn under way, and those before it. */
export interface Action {
  readonly move: LanesMove;
  readonly earlier: Action | undefined;
}

/** An allowance is a set of slots, with these two beside them. */
const MAY_JUMP = 1 << (MAX_DECK + 1);
const MAY_CONVERT = 1 << (MAX_DECK + 2);
const ANY_SLOT = MAY_JUMP - 1;

/** What belongs to one seat in a game of Lanes, and what it may do in its turn. */
export class Side {
  /** The lanes that it broke through last round. */
  held: LaneSet = EMPTY;
  breakthroughs = 0;
  /** How many times it has earned `bonusPoints`. */
  bonuses = 0;
  /** In thousandths, like the gold: the points with which it began. */
  headStart = 0;
  gold = 0;
  /** As the round began. */
  firstGold = 0;
  /** These three are of its turn, and as new outside it. The actions come latest first. */
  actionPointsLeft = this.actionPoints;
  actions: Action | undefined = undefined;
  hasFreeUnit = false;
  /** The allowance that `without` leaves it. */
  permitted = -1;
  /** Only the real game has one. */
  ledger: LanesLedger | undefined = undefined;

  constructor(
    readonly compiled: CompiledRules,
    readonly grid: Grid,
    /** The grid as the opponent sees it: as the round began if turns are hidden, else `grid` itself. */
    readonly shown: Grid,
    /** Of its deck against the opponent's. */
    readonly trials: Trials,
    /** For each turn. */
    readonly actionPoints: number,
    /** What its loadout leaves it, or what its army has for this round. */
    public lawful: SlotSet,
    /** Where armies are dealt: its type for each round, or 0. */
    readonly army?: readonly number[],
  ) {}

  get freeSpots(): number {
    return this.compiled.spots - this.grid.countUnits();
  }

  /** Whether it may deploy or convert to every type of its deck, for nothing. */
  get isUnhindered(): boolean {
    return this.permitted === -1 && this.lawful === this.grid.deck.all && !this.compiled.isPriced;
  }

  hasRoomIn(lanes: LaneSet): boolean {
    for (let rest = lanes; rest !== EMPTY; rest = withoutLowest(rest))
      if (this.grid.cellsIn(lowestOf(rest)) !== this.compiled.allCells) return true;
    return false;
  }

  forbid(feature: string): void {
    const { deck } = this.grid;
    if (feature === "jump") this.permitted &= ~MAY_JUMP;
    else if (feature === "convert") this.permitted &= ~MAY_CONVERT;
    else this.permitted &= ~(onlySlot(deck.slotOf(this.compiled.typesByFeature.get(feature) ?? 0)) & deck.all);
  }

  permitAll(): void {
    this.permitted = -1;
  }

  mayJump(): boolean {
    return (this.allowance() & MAY_JUMP) !== 0;
  }

  mayConvert(): boolean {
    return (this.allowance() & MAY_CONVERT) !== 0;
  }

  mayPass(): boolean {
    return this.compiled.isPriced || this.freeSpots === 0 || this.lawful === NO_SLOTS;
  }

  /** The types that it may use, whatever they cost. */
  usable(): SlotSet {
    return this.allowance() & ANY_SLOT;
  }

  /** The types that this gold pays for. One unit that costs nothing may come in a turn. */
  payable(gold = this.gold, hasFreeUnit = this.hasFreeUnit): SlotSet {
    const { deck } = this.grid;
    return this.compiled.isPriced ? deck.costing(Number(hasFreeUnit), gold) : deck.all;
  }

  deployable(): SlotSet {
    return this.allowance() & this.payable();
  }

  /** The types that a unit of this slot may become, while the side has `gold` to spare. */
  convertible(slot: number, gold = this.gold): SlotSet {
    const allowance = this.allowance();
    if ((allowance & MAY_CONVERT) === 0) return NO_SLOTS;
    return withoutSlot(allowance & this.payable(gold + this.grid.deck.costIn(slot), false), slot);
  }

  /** The gold that a move takes. A conversion costs the difference, and refunds nothing. */
  priceOf(move: LanesMove): number {
    const { costs } = this.compiled;
    if (kindOf(move) === CONVERT) return Math.max(0, costs[typeOf(move)] - costs[this.grid.typeOn(targetOf(move))]);
    return kindOf(move) === DEPLOY ? costs[typeOf(move)] : 0;
  }

  /** Of a legal move. Where units are bought, a deployment ends the turn only if nothing more can be. */
  endsTurn(move: LanesMove): boolean {
    if (kindOf(move) !== DEPLOY || !this.compiled.isPriced) return !isAction(move);
    const price = this.priceOf(move);
    const more = this.lawful & this.payable(this.gold - price, this.hasFreeUnit || price === 0);
    return more === NO_SLOTS || this.freeSpots === 1;
  }

  /** Takes a legal move, and returns whether that ended its turn. */
  play(move: LanesMove): boolean {
    const { compiled, grid, ledger } = this;
    const kind = kindOf(move);
    const isLast = this.endsTurn(move);
    if (compiled.isPriced) this.pay(move);
    if (kind === DEPLOY) ledger?.unit(typeOf(move), BY_TYPE.deployed);
    if (kind === CONVERT && ledger) {
      ledger.unit(grid.typeOn(targetOf(move)), BY_TYPE.convertedFrom);
      ledger.unit(typeOf(move), BY_TYPE.convertedTo);
    }
    grid.apply(move);
    if (isLast) this.endTurn();
    else {
      // Jumps and conversions come before the first purchase.
      if (kind === DEPLOY) this.actionPointsLeft = 0;
      else this.actionPointsLeft -= kind === JUMP ? compiled.jumpCost : compiled.convertCost;
      this.actions = { move, earlier: this.actions };
    }
    return isLast;
  }

  endTurn(): void {
    this.actionPointsLeft = this.actionPoints;
    this.actions = undefined;
    this.hasFreeUnit = false;
  }

  /** Takes its income for a round that begins, or its army's unit. */
  earn(round: number): void {
    const { rules, income, isPriced } = this.compiled;
    if (isPriced) this.gold = this.firstGold = (rules.savings ? this.gold : 0) + income[round - 1];
    else if (this.army) this.lawful = this.grid.deck.slotsOf(this.army.slice(round - 1, round));
  }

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

  /** With `conceal`, the copy has lost what the opponent can't see: all of this round's turn. */
  copy(conceal: boolean): Side {
    const grid = (conceal ? this.shown : this.grid).copy();
    const shown = this.shown === this.grid ? grid : this.shown.copy();
    const copy = new Side(this.compiled, grid, shown, this.trials, this.actionPoints, this.lawful, this.army);
    copy.permitted = this.permitted;
    copy.headStart = this.headStart;
    copy.held = this.held;
    copy.breakthroughs = this.breakthroughs;
    copy.bonuses = this.bonuses;
    copy.gold = copy.firstGold = this.firstGold;
    if (conceal) return copy;
    copy.gold = this.gold;
    copy.actionPointsLeft = this.actionPointsLeft;
    copy.actions = this.actions;
    copy.hasFreeUnit = this.hasFreeUnit;
    return copy;
  }

  private pay(move: LanesMove): void {
    const price = this.priceOf(move);
    this.gold -= price;
    this.hasFreeUnit ||= price === 0 && kindOf(move) === DEPLOY;
  }

  /** What it has the action points for, and is permitted. `without` gives way where it would leave no move. */
  private allowance(): number {
    const { compiled, actionPointsLeft: left } = this;
    const possible =
      this.lawful | (left >= compiled.jumpCost ? MAY_JUMP : 0) | (left >= compiled.convertCost ? MAY_CONVERT : 0);
    const allowed = possible & this.permitted;
    return allowed & ANY_SLOT || this.mayPass() || (allowed & MAY_JUMP && this.freeSpots < compiled.spots)
      ? allowed
      : possible;
  }
}
