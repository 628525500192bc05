import { bitsOf } from "../../core/bits.js";
import type { Rng } from "../../core/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../core/state.js";
import type { Board } from "./board.js";
import { drawAsText } from "./drawing.js";
import { allowanceOf, featuresOf } from "./features.js";
import { convert, lift, put, typeOn } from "./grid.js";
import { knowledgeKey, positionKey } from "./keys.js";
import { BY_TYPE } from "./ledger.js";
import { movesWithin, randomMoveWithin } from "./legal.js";
import { ALL_TYPES, CONVERT, DEPLOY, JUMP, kindOf, type LanesMove, originOf, targetOf, typeOf } from "./move.js";
import { formatMove, parseMove, whyIllegal } from "./notation.js";
import { describeMove, evaluate, trial, unitsOn } from "./readout.js";
import { closeRound, fightRound } from "./round.js";
import type { LanesRules } from "./rules.js";
import { Side } from "./side.js";
import { scan } from "./switches.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./view.js";

const FIRST_WINS: Outcome = Object.freeze({ winner: 0, reason: "points" });
const SECOND_WINS: Outcome = Object.freeze({ winner: 1, reason: "points" });
const DRAW: Outcome = Object.freeze({ winner: null, reason: "points" });

export class LanesState implements LanesView {
  toMove: Seat = 0;
  outcome: Outcome | undefined = undefined;
  turns = 0;
  round = 1;
  actionPoints: number;
  /** The jumps and conversions of this turn, the latest first. */
  actions: Action | undefined = undefined;
  /** All games share it, so it is no property that an agent could walk into. */
  readonly #board: Board;

  constructor(
    board: Board,
    private readonly first = emptySide(board),
    private readonly second = emptySide(board),
  ) {
    this.#board = board;
    this.actionPoints = board.actionPoints;
  }

  get board(): Board {
    return this.#board;
  }

  get rules(): LanesRules {
    return this.board.rules;
  }

  side(seat: Seat): Side {
    return seat === 0 ? this.first : this.second;
  }

  /** What the seat to move can pay for and is permitted. */
  allowance(): number {
    const { grid, permitted } = this.side(this.toMove);
    const affordable = this.board.affordable[this.actionPoints];
    const allowed = affordable & permitted;
    return allowed & ALL_TYPES || movesWithin(this.board, grid, allowed).length > 0 ? allowed : affordable;
  }

  legalMoves(): LanesMove[] {
    return this.outcome ? [] : movesWithin(this.board, this.side(this.toMove).grid, this.allowance());
  }

  randomMove(rng: Rng): LanesMove {
    const { grid, permitted } = this.side(this.toMove);
    if (permitted !== this.board.everything) return rng.pick(this.legalMoves());
    return randomMoveWithin(this.board, grid, this.board.affordable[this.actionPoints], rng);
  }

  play(move: LanesMove): void {
    const { width, jumpCost, convertCost } = this.board;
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
    const { board } = this;
    this.actionPoints = board.actionPoints;
    this.actions = undefined;
    if (++this.turns % 2 === 1) {
      this.toMove = otherSeat(this.toMove);
      return;
    }
    if (this.round >= board.firstBattleRound) fightRound(board, this.round, this.first, this.second);
    closeRound(board, this.round, this.first);
    closeRound(board, this.round, this.second);
    if (this.round === board.rounds) {
      const lead = this.lead(0);
      this.outcome = lead > 0 ? FIRST_WINS : lead < 0 ? SECOND_WINS : DRAW;
    } else {
      this.round++;
      this.toMove = board.alternating && this.round % 2 === 0 ? 1 : 0;
    }
  }

  /** In thousandths. */
  private points({ breakthroughs, bonuses }: Side): number {
    return breakthroughs * this.board.breakthroughPoints + bonuses * this.board.bonusPoints;
  }

  /** By how many points `seat` is ahead. */
  lead(seat: Seat): number {
    return (this.points(this.side(seat)) - this.points(this.side(otherSeat(seat)))) / 1000;
  }

  metrics(seat: Seat): { points: number; breakthroughs: number; bonus_points: number } {
    const side = this.side(seat);
    return {
      points: this.points(side) / 1000,
      breakthroughs: side.breakthroughs,
      bonus_points: (side.bonuses * this.board.bonusPoints) / 1000,
    };
  }

  clone(): LanesState {
    return this.copyWith(this.first.copy(false), this.second.copy(false));
  }

  /** Where turns are hidden, the viewer moves first and the opponent's turn is still to come. */
  view(seat: Seat): LanesState {
    if (!this.board.simultaneous || this.outcome) return this.clone();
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
    const copy = new LanesState(this.board, first, second);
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
    return featuresOf(this.board, move);
  }

  forbid(seat: Seat, features: readonly string[]): void {
    for (const feature of features) this.side(seat).permitted &= ~allowanceOf(this.board, feature);
  }

  formatMove(move: LanesMove): string {
    return formatMove(this.board, move);
  }

  parseMove(text: string): LanesMove | undefined {
    const move = parseMove(this.board, text);
    return typeof move === "string" ? undefined : move;
  }

  whyIllegal(text: string): string {
    return whyIllegal(this.board, this.side(this.toMove).grid, this.actionPoints, text);
  }

  toString(): string {
    return drawAsText(this);
  }

  describeMove(move: LanesMove): LanesMoveDetails {
    return describeMove(this.board, this.side(this.toMove).grid, move);
  }

  units(seat: Seat): LanesUnit[] {
    return unitsOn(this.board, this.side(seat).grid);
  }

  heldLanes(seat: Seat): number[] {
    return bitsOf(this.side(seat).held);
  }

  scan(seat: Seat): string[] {
    return scan(this, seat);
  }

  trial(lane: number): LanesTrial {
    return trial(this, lane);
  }
}

export interface Action {
  readonly move: LanesMove;
  readonly earlier: Action | undefined;
}

function emptySide(board: Board): Side {
  const grid = board.emptyGrid.slice();
  return new Side(grid, board.simultaneous ? grid.slice() : grid, board.everything);
}
