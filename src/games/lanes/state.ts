import type { Rng } from "../../contract/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../contract/state.js";
import { membersOf } from "../../util/small-set.js";
import { deckOf, describeMove, evaluate, observation, trial, unitsOf } from "./readout.js";
import type { CompiledRules } from "./rules/compiled.js";
import { featuresOf } from "./rules/features.js";
import { knowledgeKey, positionKey } from "./rules/keys.js";
import { isLegalFor, legalMovesOf, randomMoveOf } from "./rules/legal.js";
import type { LanesLoadout } from "./rules/loadout.js";
import type { LanesMove } from "./rules/move.js";
import type { Position } from "./rules/position.js";
import { closeRound, fightRound, type Luck } from "./rules/round.js";
import type { LanesRules } from "./rules/schema.js";
import type { Side } from "./rules/side.js";
import { drawAsText } from "./text/drawing.js";
import { formatMove, parseMove, whyIllegal } from "./text/notation.js";
import { scan } from "./text/switches.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./view.js";

/** By the sign of seat 1's lead, from −1. */
const endings = (reason: string): Outcome[] =>
  ([1, null, 0] as const).map((winner) => Object.freeze({ winner, reason }));
const BY_POINTS = endings("points");
const BY_TARGET = endings("target");

export class LanesState implements LanesView, Position {
  toMove: Seat = 0;
  outcome: Outcome | undefined = undefined;
  turns = 0;
  round = 1;
  /** These lead to what all games share, so they are no properties that an agent could walk into. */
  readonly #compiled: CompiledRules;
  #first: Side;
  #second: Side;

  constructor(compiled: CompiledRules, first: Side, second: Side) {
    this.#compiled = compiled;
    this.#first = first;
    this.#second = second;
  }

  get compiled(): CompiledRules {
    return this.#compiled;
  }

  get rules(): LanesRules {
    return this.compiled.rules;
  }

  get actionPoints(): number {
    return this.side(this.toMove).actionPointsLeft;
  }

  /** Without it, battles go as their trials do. */
  get luck(): Luck | undefined {
    return undefined;
  }

  side(seat: Seat): Side {
    return seat === 0 ? this.#first : this.#second;
  }

  /** For a position that is set up. */
  seat(first: Side, second: Side): void {
    this.#first = first;
    this.#second = second;
  }

  legalMoves(): LanesMove[] {
    return this.outcome ? [] : legalMovesOf(this.side(this.toMove));
  }

  isLegal(move: LanesMove): boolean {
    return !this.outcome && isLegalFor(this.side(this.toMove), move);
  }

  randomMove(rng: Rng): LanesMove {
    return randomMoveOf(this.side(this.toMove), rng);
  }

  play(move: LanesMove): void {
    if (!this.side(this.toMove).play(move)) return;
    if (++this.turns % 2 === 1) this.toMove = otherSeat(this.toMove);
    else this.endRound();
  }

  private endRound(): void {
    const { compiled } = this;
    const first = this.#first;
    const second = this.#second;
    if (this.round >= compiled.firstBattleRound) fightRound(this.round, first, second, this.luck);
    const isAtTarget =
      compiled.pointsToWin !== 0 && Math.max(this.points(first), this.points(second)) >= compiled.pointsToWin;
    const isLast = isAtTarget || this.round === compiled.rounds;
    closeRound(isLast, first);
    closeRound(isLast, second);
    if (isLast) this.outcome = (isAtTarget ? BY_TARGET : BY_POINTS)[Math.sign(this.lead(0)) + 1];
    else this.beginRound();
  }

  private beginRound(): void {
    const { alternating, isPriced } = this.compiled;
    this.round++;
    this.toMove = alternating && this.round % 2 === 0 ? 1 : 0;
    if (!isPriced) return;
    this.#first.earn(this.round);
    this.#second.earn(this.round);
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
    return this.copyWith(this.#first.copy(false), this.#second.copy(false));
  }

  /** Where turns are hidden, the viewer moves first and the opponent's turn is still to come. */
  view(seat: Seat): LanesState {
    if (!this.compiled.simultaneous || this.outcome) return this.clone();
    const view = this.copyWith(this.#first.copy(seat === 1), this.#second.copy(seat === 0));
    const hasMoved = this.toMove !== seat && this.turns % 2 === 1;
    view.toMove = hasMoved ? this.toMove : seat;
    view.turns = 2 * (this.round - 1) + Number(hasMoved);
    return view;
  }

  private copyWith(first: Side, second: Side): LanesState {
    const copy = new LanesState(this.compiled, first, second);
    copy.toMove = this.toMove;
    copy.outcome = this.outcome;
    copy.turns = this.turns;
    copy.round = this.round;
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
    for (const feature of features) this.side(seat).forbid(feature);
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
    return whyIllegal(this.side(this.toMove), text);
  }

  observe(seat: Seat): object {
    return observation(this.view(seat), seat);
  }

  toString(): string {
    return drawAsText(this);
  }

  describeMove(move: LanesMove): LanesMoveDetails {
    return describeMove(this.side(this.toMove), move);
  }

  units(seat: Seat): LanesUnit[] {
    return unitsOf(this.side(seat));
  }

  loadout(seat: Seat): Required<LanesLoadout> {
    return { actionPoints: this.side(seat).actionPoints, units: deckOf(this.side(seat)) };
  }

  gold(seat: Seat): number {
    return this.side(seat).gold / 1000;
  }

  endsTurn(move: LanesMove): boolean {
    return this.side(this.toMove).endsTurn(move);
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
