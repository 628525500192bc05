import type { Rng } from "../../contract/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../contract/state.js";
import { membersOf } from "../../util/small-set.js";
import { describeMove, evaluate, trial, unitsOn } from "./readout.js";
import type { CompiledRules } from "./rules/compiled.js";
import { allowanceOf, featuresOf } from "./rules/features.js";
import { convert, lift, put, typeOn } from "./rules/grid.js";
import { knowledgeKey, positionKey } from "./rules/keys.js";
import { BY_TYPE } from "./rules/ledger.js";
import { isWithin, movesWithin, randomMoveWithin } from "./rules/legal.js";
import { ALL_TYPES, CONVERT, DEPLOY, JUMP, kindOf, type LanesMove, originOf, targetOf, typeOf } from "./rules/move.js";
import type { Action, Position } from "./rules/position.js";
import { closeRound, fightRound } from "./rules/round.js";
import type { LanesRules } from "./rules/schema.js";
import { Side } from "./rules/side.js";
import { drawAsText } from "./text/drawing.js";
import { formatMove, parseMove, whyIllegal } from "./text/notation.js";
import { scan } from "./text/switches.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./view.js";

const FIRST_WINS: Outcome = Object.freeze({ winner: 0, reason: "points" });
const SECOND_WINS: Outcome = Object.freeze({ winner: 1, reason: "points" });
const DRAW: Outcome = Object.freeze({ winner: null, reason: "points" });

export class LanesState implements LanesView, Position {
  toMove: Seat = 0;
  outcome: Outcome | undefined = undefined;
  turns = 0;
  round = 1;
  actionPoints: number;
  /** The jumps and conversions of this turn, the latest first. */
  actions: Action | undefined = undefined;
  /** All games share it, so it is no property that an agent could walk into. */
  readonly #compiled: CompiledRules;

  constructor(
    compiled: CompiledRules,
    private readonly first = emptySide(compiled),
    private readonly second = emptySide(compiled),
  ) {
    this.#compiled = compiled;
    this.actionPoints = compiled.actionPoints;
  }

  get compiled(): CompiledRules {
    return this.#compiled;
  }

  get rules(): LanesRules {
    return this.compiled.rules;
  }

  side(seat: Seat): Side {
    return seat === 0 ? this.first : this.second;
  }

  /** What the seat to move can pay for and is permitted. */
  allowance(): number {
    const { grid, permitted } = this.side(this.toMove);
    const affordable = this.compiled.affordable[this.actionPoints];
    const allowed = affordable & permitted;
    return allowed & ALL_TYPES || movesWithin(this.compiled, grid, allowed).length > 0 ? allowed : affordable;
  }

  legalMoves(): LanesMove[] {
    return this.outcome ? [] : movesWithin(this.compiled, this.side(this.toMove).grid, this.allowance());
  }

  isLegal(move: LanesMove): boolean {
    return !this.outcome && isWithin(this.compiled, this.side(this.toMove).grid, this.allowance(), move);
  }

  randomMove(rng: Rng): LanesMove {
    const { grid, permitted } = this.side(this.toMove);
    if (permitted !== this.compiled.everything) return rng.pick(this.legalMoves());
    return randomMoveWithin(this.compiled, grid, this.compiled.affordable[this.actionPoints], rng);
  }

  play(move: LanesMove): void {
    const { width, jumpCost, convertCost } = this.compiled;
    const { grid, ledger } = this.side(this.toMove);
    const kind = kindOf(move);
    if (kind === JUMP) {
      put(grid, targetOf(move), lift(grid, originOf(move), width), width);
      this.actionPoints -= jumpCost;
    } else if (kind === CONVERT) {
      ledger?.unit(typeOn(grid, targetOf(move), width), BY_TYPE.convertedFrom);
      ledger?.unit(typeOf(move), BY_TYPE.convertedTo);
      convert(grid, targetOf(move), typeOf(move), width);
      this.actionPoints -= convertCost;
    } else {
      if (kind === DEPLOY) {
        ledger?.unit(typeOf(move), BY_TYPE.deployed);
        put(grid, targetOf(move), typeOf(move), width);
      }
      return this.endTurn();
    }
    this.actions = { move, earlier: this.actions };
  }

  private endTurn(): void {
    const { compiled } = this;
    this.actionPoints = compiled.actionPoints;
    this.actions = undefined;
    if (++this.turns % 2 === 1) {
      this.toMove = otherSeat(this.toMove);
      return;
    }
    if (this.round >= compiled.firstBattleRound) fightRound(compiled, this.round, this.first, this.second);
    closeRound(compiled, this.round, this.first);
    closeRound(compiled, this.round, this.second);
    if (this.round === compiled.rounds) {
      const lead = this.lead(0);
      this.outcome = lead > 0 ? FIRST_WINS : lead < 0 ? SECOND_WINS : DRAW;
    } else {
      this.round++;
      this.toMove = compiled.alternating && this.round % 2 === 0 ? 1 : 0;
    }
  }

  /** In thousandths. */
  private points({ breakthroughs, bonuses }: Side): number {
    return breakthroughs * this.compiled.breakthroughPoints + bonuses * this.compiled.bonusPoints;
  }

  lead(seat: Seat): number {
    return (this.points(this.side(seat)) - this.points(this.side(otherSeat(seat)))) / 1000;
  }

  metrics(seat: Seat): { points: number; breakthroughs: number; bonus_points: number } {
    const side = this.side(seat);
    return {
      points: this.points(side) / 1000,
      breakthroughs: side.breakthroughs,
      bonus_points: (side.bonuses * this.compiled.bonusPoints) / 1000,
    };
  }

  clone(): LanesState {
    return this.copyWith(this.first.copy(false), this.second.copy(false));
  }

  /** Where turns are hidden, the viewer moves first and the opponent's turn is still to come. */
  view(seat: Seat): LanesState {
    if (!this.compiled.simultaneous || this.outcome) return this.clone();
    const view = this.copyWith(this.first.copy(seat === 1), this.second.copy(seat === 0));
    const hasMoved = this.toMove !== seat && this.turns % 2 === 1;
    view.toMove = hasMoved ? this.toMove : seat;
    view.turns = 2 * (this.round - 1) + Number(hasMoved);
    if (this.toMove !== seat) {
      view.actionPoints = this.rules.actionPoints;
      view.actions = undefined;
    }
    return view;
  }

  private copyWith(first: Side, second: Side): LanesState {
    const copy = new LanesState(this.compiled, first, second);
    copy.toMove = this.toMove;
    copy.outcome = this.outcome;
    copy.turns = this.turns;
    copy.round = this.round;
    copy.actionPoints = this.actionPoints;
    copy.actions = this.actions;
    return copy;
  }

  key(): number {
    return positionKey(this);
  }

  infoKey(seat: Seat): number {
    return knowledgeKey(this, seat);
  }

  evaluate(seat: Seat, weights: Weights): number {
    return seat === 0 ? evaluate(this, weights) : -evaluate(this, weights);
  }

  features(move: LanesMove): string[] {
    return featuresOf(this.compiled, move);
  }

  forbid(seat: Seat, features: readonly string[]): void {
    this.side(seat).permitted &= ~allowanceOf(this.compiled, features);
  }

  formatMove(move: LanesMove): string {
    return formatMove(this.compiled, move);
  }

  parseMove(text: string): LanesMove | undefined {
    const move = parseMove(this.compiled, text);
    return typeof move === "string" ? undefined : move;
  }

  whyIllegal(text: string): string {
    return whyIllegal(this.compiled, this.side(this.toMove).grid, this.actionPoints, text);
  }

  toString(): string {
    return drawAsText(this);
  }

  describeMove(move: LanesMove): LanesMoveDetails {
    return describeMove(this.compiled, this.side(this.toMove).grid, move);
  }

  units(seat: Seat): LanesUnit[] {
    return unitsOn(this.compiled, this.side(seat).grid);
  }

  heldLanes(seat: Seat): number[] {
    return membersOf(this.side(seat).held);
  }

  scan(seat: Seat): string[] {
    return scan(this, seat);
  }

  trial(lane: number): LanesTrial {
    return trial(this, lane);
  }
}

function emptySide(compiled: CompiledRules): Side {
  const grid = compiled.emptyGrid.slice();
  return new Side(grid, compiled.simultaneous ? grid.slice() : grid, compiled.everything);
}
