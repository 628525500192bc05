import type { Rng } from "../../contract/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../contract/state.js";
import { membersOf } from "../../util/small-set.js";
import { type CompiledRules, UNIT } from "./rules/compiled.js";
import { evaluate, trial } from "./rules/evaluation.js";
import { keyOf } from "./rules/keys.js";
import { isLegalFor, legalMovesOf, randomMoveOf } from "./rules/legal.js";
import type { LanesLoadout } from "./rules/loadout.js";
import { type LanesMove, kindOf, originOf, targetOf, typeOf } from "./rules/move.js";
import type { Position } from "./rules/position.js";
import { closeRound, fightRound, type Luck } from "./rules/round.js";
import type { LanesRules } from "./rules/schema.js";
import type { Side } from "./rules/side.js";
import { cellOf, laneOf, type Spot } from "./rules/spot.js";
import { drawAsText } from "./text/drawing.js";
import { formatMove, parseMove, whyIllegal, cellName, laneName } from "./text/notation.js";
import { scan } from "./text/switches.js";
import type { LanesMoveDetails, LanesTrial, LanesUnit, LanesView } from "./view.js";

function unitOn({ typeNames }: CompiledRules, spot: Spot, type: number): LanesUnit {
  return { type: typeNames[type - 1], lane: laneOf(spot), cell: cellOf(spot) + 1 };
}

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
    if (!isLast) return this.beginRound();
    const lead = this.lead(0);
    const winner = lead === 0 ? null : lead > 0 ? 0 : 1;
    this.outcome = { winner, reason: isAtTarget ? "target" : "points" };
  }

  private beginRound(): void {
    this.round++;
    this.toMove = this.compiled.alternating && this.round % 2 === 0 ? 1 : 0;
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
    return keyOf(this, 0, 4 * this.turns + 2 * this.toMove, false);
  }

  infoKey(seat: Seat): number {
    const hasMoved = this.toMove === seat ? 0 : this.turns % 2;
    return keyOf(this, seat, 4 * this.round + 2 * hasMoved + seat, this.compiled.simultaneous && !this.outcome);
  }

  evaluate(seat: Seat, weights: Weights): number {
    return seat === 0 ? evaluate(this, weights) : -evaluate(this, weights);
  }

  features(move: LanesMove): string[] {
    const unit = UNIT + this.compiled.typeNames[typeOf(move) - 1];
    return [[unit], ["jump"], ["convert", unit], []][kindOf(move)];
  }

  forbid(seat: Seat, features: readonly string[]): void {
    for (const feature of features) this.side(seat).forbid(feature);
  }

  formatMove(move: LanesMove): string {
    return formatMove(this.compiled, move);
  }

  parseMove(text: string): LanesMove | undefined {
    const move = parseMove(this.compiled, text);
    return typeof move === "string" ? undefined : move;
  }

  whyIllegal(text: string): string {
    return whyIllegal(this.side(this.toMove), text);
  }

  observe(seat: Seat): object {
    const view = this.view(seat);
    const enemy = otherSeat(seat);
    const units = (each: Seat): Record<string, string> =>
      Object.fromEntries(view.units(each).map((unit) => [cellName(unit), unit.type]));
    return {
      round: view.round,
      actionPoints: view.actionPoints,
      own: units(seat),
      opponent: units(enemy),
      held: view.heldLanes(seat).map(laneName),
      threatened: view.heldLanes(enemy).map(laneName),
      points: view.metrics(seat).points,
      opponentPoints: view.metrics(enemy).points,
      ...(view.compiled.isPriced && { gold: view.gold(seat), opponentGold: view.gold(enemy) }),
      ...(view.compiled.dealt > 0 && { deck: view.loadout(seat).units, opponentDeck: view.loadout(enemy).units }),
    };
  }

  toString(): string {
    return drawAsText(this);
  }

  describeMove(move: LanesMove): LanesMoveDetails {
    const { compiled, grid } = this.side(this.toMove);
    const kind = (["deploy", "jump", "convert", "pass"] as const)[kindOf(move)];
    if (kind === "pass") return { kind };
    if (kind !== "jump") return { kind, to: unitOn(compiled, targetOf(move), typeOf(move)) };
    const type = grid.typeOn(originOf(move));
    return { kind, from: unitOn(compiled, originOf(move), type), to: unitOn(compiled, targetOf(move), type) };
  }

  units(seat: Seat): LanesUnit[] {
    const { compiled, grid } = this.side(seat);
    return grid.spots().map((spot) => unitOn(compiled, spot, grid.typeOn(spot)));
  }

  loadout(seat: Seat): Required<LanesLoadout> {
    const { compiled, grid, lawful, actionPoints } = this.side(seat);
    return { actionPoints, units: grid.deck.typesIn(lawful).map((type) => compiled.typeNames[type - 1]) };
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
