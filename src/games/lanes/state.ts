import type { Rng } from "../../contract/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../contract/state.js";
import { membersOf } from "../../util/small-set.js";
import { describeMove, evaluate, trial, unitsOn, observation } from "./readout.js";
import { compile, type CompiledRules } from "./rules/compiled.js";
import { allowanceOf, featuresOf, featuresLacking } from "./rules/features.js";
import { convert, lift, put, typeOn } from "./rules/grid.js";
import { knowledgeKey, positionKey } from "./rules/keys.js";
import { BY_TYPE } from "./rules/ledger.js";
import { isWithin, movesWithin, randomMoveWithin } from "./rules/legal.js";
import type { LanesLoadout } from "./rules/loadout.js";
import { ALL_TYPES, CONVERT, DEPLOY, JUMP, kindOf, type LanesMove, originOf, targetOf, typeOf } from "./rules/move.js";
import type { Action, Position } from "./rules/position.js";
import { closeRound, fightRound } from "./rules/round.js";
import type { LanesRules } from "./rules/schema.js";
import { Side } from "./rules/side.js";
import { drawAsText } from "./text/drawing.js";
import { formatMove, parseMove, whyIllegal } from "./text/notation.js";
import { scan } from "./text/switches.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./view.js";

/** By the sign of seat 1's lead, from −1. */
const endings = (reason: string): Outcome[] =>
  ([1, null, 0] as const).map((winner) => Object.freeze({ winner, reason }));
const [BY_POINTS, BY_TARGET] = [endings("points"), endings("target")];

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
    private readonly first: Side,
    private readonly second: Side,
  ) {
    this.#compiled = compiled;
    this.actionPoints = first.actionPoints;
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
    const { grid, lawful, permitted } = this.side(this.toMove);
    const affordable = this.compiled.affordable[this.actionPoints] & lawful;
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
    const { grid, lawful, permitted } = this.side(this.toMove);
    if ((lawful & permitted) !== this.compiled.everything) return rng.pick(this.legalMoves());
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
    this.actions = undefined;
    if (++this.turns % 2 === 1) this.toMove = otherSeat(this.toMove);
    else this.endRound();
    this.actionPoints = this.side(this.toMove).actionPoints;
  }

  private endRound(): void {
    const { compiled, first, second } = this;
    if (this.round >= compiled.firstBattleRound) fightRound(compiled, this.round, first, second);
    const isAtTarget =
      compiled.pointsToWin !== 0 && Math.max(this.points(first), this.points(second)) >= compiled.pointsToWin;
    const isLast = isAtTarget || this.round === compiled.rounds;
    closeRound(compiled, isLast, first);
    closeRound(compiled, isLast, second);
    if (isLast) this.outcome = (isAtTarget ? BY_TARGET : BY_POINTS)[Math.sign(this.lead(0)) + 1];
    else {
      this.round++;
      this.toMove = compiled.alternating && this.round % 2 === 0 ? 1 : 0;
    }
  }

  /** In thousandths. */
  points({ headStart, breakthroughs, bonuses }: Side): number {
    return headStart + breakthroughs * this.compiled.breakthroughPoints + bonuses * this.compiled.bonusPoints;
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
      view.actionPoints = view.side(view.toMove).actionPoints;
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
    const { moveTexts } = this.compiled;
    let text = moveTexts.get(move);
    if (text === undefined) moveTexts.set(move, (text = formatMove(this.compiled, move)));
    return text;
  }

  parseMove(text: string): LanesMove | undefined {
    const move = parseMove(this.compiled, text);
    return typeof move === "string" ? undefined : move;
  }

  whyIllegal(text: string): string {
    return whyIllegal(this.compiled, this.side(this.toMove), this.actionPoints, text);
  }

  observe(seat: Seat): object {
    return observation(this.view(seat), seat);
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

  loadout(seat: Seat): Required<LanesLoadout> {
    const { actionPoints, lawful } = this.side(seat);
    return { actionPoints, units: this.compiled.typeNames.filter((_, i) => (lawful >> (i + 1)) & 1) };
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

function emptySide(compiled: CompiledRules, loadout?: LanesLoadout): Side {
  const grid = compiled.emptyGrid.slice();
  const { everything, rules } = compiled;
  const lawful = loadout?.units ? everything & ~allowanceOf(compiled, featuresLacking(loadout, rules)) : everything;
  return new Side(
    grid,
    compiled.simultaneous ? grid.slice() : grid,
    loadout?.actionPoints ?? compiled.actionPoints,
    lawful,
    everything,
  );
}

export function newGame(rules: LanesRules, loadouts?: readonly LanesLoadout[]): LanesState {
  const compiled = compile(rules);
  return new LanesState(compiled, emptySide(compiled, loadouts?.[0]), emptySide(compiled, loadouts?.[1]));
}
