import type { Rng } from "../../contract/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../contract/state.js";
import { joinHashes, scramble } from "../../util/bits.js";
import { ALL_POINTS, countPoints, LINES, LINES_AT, neighboursOf, type Points, standingInMills } from "./board.js";
import { drawAsText } from "./drawing.js";
import { worthOf } from "./evaluation.js";
import { extended, type History } from "./history.js";
import { anyOf, anySlide, movementsOf, movesTo } from "./legal.js";
import { HAND, type MillMove, moveOf, originOf, REMOVAL, targetOf } from "./move.js";
import { describeMove, formatMove, namesOf, parseMove, whyIllegal } from "./notation.js";
import { changed, hashWith, NO_PASTS, type Past } from "./past.js";
import { openedAfter, openedAfterLoss, withoutBarred } from "./reclosing.js";
import type { MillRules } from "./rules.js";
import type { MillMoveDetails, MillView } from "./view.js";

/** Stones and hands are kept from the side of the seat to move, and in one object, as a search copies it at every step. */
export class MillState implements MillView {
  toMove: Seat = 0;
  outcome: Outcome | undefined = undefined;
  turns = 0;
  removalsDue = 0;
  private own: Points = 0;
  private enemy: Points = 0;
  private ownHand: number;
  private enemyHand: number;
  /** Turns in a row without a placement or a removal. */
  private quiet = 0;
  private history: History | undefined = undefined;
  /** By seat. */
  private pasts: readonly Past[] = NO_PASTS;

  constructor(readonly rules: MillRules) {
    this.ownHand = this.enemyHand = rules.stones;
  }

  private stonesOf(seat: Seat): Points {
    return seat === this.toMove ? this.own : this.enemy;
  }

  private free(): Points {
    return ALL_POINTS ^ this.own ^ this.enemy;
  }

  private setPast(seat: Seat, past: Past): void {
    this.pasts = seat === 0 ? [past, this.pasts[1]] : [this.pasts[0], past];
  }

  private removable(): Points {
    const { enemy } = this;
    const { removeFromMills } = this.rules;
    if (removeFromMills === "always") return enemy;
    const loose = enemy ^ standingInMills(enemy);
    return loose === 0 && removeFromMills === "ifNoOther" ? enemy : loose;
  }

  private canFly(): boolean {
    return countPoints(this.own) <= 3 && this.ownHand === 0 && this.rules.flying;
  }

  legalMoves(): MillMove[] {
    if (this.outcome) return [];
    if (this.removalsDue > 0) return movesTo(REMOVAL, this.removable());
    if (this.ownHand > 0) return movesTo(HAND, this.free());
    const flies = this.canFly();
    const moves = this.movements(flies && !this.pasts[this.toMove].shunsFlying);
    return moves.length === 0 && flies ? this.movements(true) : moves;
  }

  private movements(flies: boolean): MillMove[] {
    const { own } = this;
    const { opened } = this.pasts[this.toMove];
    const moves = movementsOf(own, this.free(), flies);
    return opened.length === 0 ? moves : withoutBarred(moves, opened, own, this.rules.sameMill === "line");
  }

  randomMove(rng: Rng): MillMove {
    const free = this.free();
    if (this.removalsDue > 0) return moveOf(REMOVAL, anyOf(this.removable(), rng));
    if (this.ownHand > 0) return moveOf(HAND, anyOf(free, rng));
    const { opened, shunsFlying } = this.pasts[this.toMove];
    if (opened.length > 0 || shunsFlying) return rng.pick(this.legalMoves());
    return this.canFly() ? moveOf(anyOf(this.own, rng), anyOf(free, rng)) : anySlide(this.own, free, rng);
  }

  play(move: MillMove): void {
    const from = originOf(move);
    const to = targetOf(move);
    if (from === REMOVAL) this.remove(to);
    else {
      if (from === HAND) this.ownHand--;
      else {
        if (this.rules.recloseDelay > 0) this.noteOpenings(from, to);
        this.quiet++;
      }
      const own = (this.own = (this.own & ~(1 << from)) | (1 << to));
      if ((LINES_AT[2 * to] & ~own) === 0 || (LINES_AT[2 * to + 1] & ~own) === 0) this.closeMill(to);
    }
    if (this.removalsDue === 0 && this.outcome === undefined) this.endTurn();
  }

  private noteOpenings(from: number, to: number): void {
    const past = this.pasts[this.toMove];
    const opened = openedAfter(past.opened, this.own, from, to, this.rules.recloseDelay);
    this.setPast(this.toMove, changed(past, { opened }));
  }

  private closeMill(at: number): void {
    const { alternateLines, doubleMill } = this.rules;
    const past = this.pasts[this.toMove];
    let closed = 0;
    let earned = 0;
    for (let i = 2 * at; i < 2 * at + 2; i++) {
      const line = LINES_AT[i];
      if ((line & ~this.own) !== 0) continue;
      closed |= line;
      if ((line & ~past.lastLines) !== 0) earned++;
    }
    if (earned > 0 && this.removable() !== 0) this.removalsDue = Math.min(earned, doubleMill);
    const lastLines = alternateLines && this.removalsDue > 0 ? closed : past.lastLines;
    this.setPast(this.toMove, changed(past, { mills: past.mills + 1, lastLines }));
  }

  private remove(point: number): void {
    const victim = otherSeat(this.toMove);
    const past = this.pasts[victim];
    if (past.opened.length > 0) this.setPast(victim, changed(past, { opened: openedAfterLoss(past.opened, point) }));
    this.enemy ^= 1 << point;
    this.quiet = 0;
    this.history = undefined;
    if (countPoints(this.enemy) + this.enemyHand < 3) this.outcome = { winner: this.toMove, reason: "stones" };
    if (--this.removalsDue > 0 && (this.outcome || this.removable() === 0)) this.removalsDue = 0;
  }

  private endTurn(): void {
    const { repetitions, drawAfter } = this.rules;
    const { own, enemy, ownHand, enemyHand } = this;
    this.turns++;
    this.toMove = otherSeat(this.toMove);
    this.own = enemy;
    this.enemy = own;
    this.ownHand = enemyHand;
    this.enemyHand = ownHand;
    if (repetitions > 0 && ownHand + enemyHand === 0) this.history = extended(this.history, enemy, own);
    if (!this.canMove()) this.outcome = { winner: otherSeat(this.toMove), reason: "blocked" };
    else if (this.history?.count === repetitions) this.outcome = { winner: null, reason: "repetition" };
    else if (this.quiet >= drawAfter) this.outcome = { winner: null, reason: "no-progress" };
  }

  private canMove(): boolean {
    if (this.rules.recloseDelay > 0 && this.pasts[this.toMove].opened.length > 0) return this.legalMoves().length > 0;
    const free = this.free();
    return (neighboursOf(this.own) & free) !== 0 || (free !== 0 && (this.ownHand > 0 || this.canFly()));
  }

  clone(): MillState {
    const copy = new MillState(this.rules);
    copy.toMove = this.toMove;
    copy.outcome = this.outcome;
    copy.turns = this.turns;
    copy.removalsDue = this.removalsDue;
    copy.own = this.own;
    copy.enemy = this.enemy;
    copy.ownHand = this.ownHand;
    copy.enemyHand = this.enemyHand;
    copy.quiet = this.quiet;
    copy.history = this.history;
    copy.pasts = this.pasts;
    return copy;
  }

  metrics(seat: Seat): { mills: number; removals: number; stones_left: number } {
    const left = (each: Seat): number => countPoints(this.stonesOf(each)) + this.inHand(each);
    return {
      mills: this.pasts[seat].mills,
      removals: this.rules.stones - left(otherSeat(seat)),
      stones_left: left(seat),
    };
  }

  evaluate(seat: Seat, weights: Weights): number {
    const free = this.free();
    const lead =
      worthOf(this.own, free, this.ownHand + this.removalsDue, weights) -
      worthOf(this.enemy, free, this.enemyHand, weights);
    return seat === this.toMove ? lead : -lead;
  }

  key(): number {
    const a = this.stonesOf(0) | (this.inHand(0) << 24) | (this.removalsDue << 28);
    const b = this.stonesOf(1) | (this.inHand(1) << 24) | (this.toMove << 28);
    const past = scramble(hashWith(this.pasts[1], hashWith(this.pasts[0], (this.history?.hash ?? 0) ^ this.quiet)));
    return joinHashes(scramble((scramble(a ^ past) + b) | 0), scramble(scramble((b + past) | 0) ^ a));
  }

  features(move: MillMove): string[] {
    return describeMove(move).kind === "fly" ? ["flying"] : [];
  }

  forbid(seat: Seat, features: readonly string[]): void {
    if (features.includes("flying")) this.setPast(seat, changed(this.pasts[seat], { shunsFlying: true }));
  }

  formatMove(move: MillMove): string {
    return formatMove(move);
  }

  parseMove(text: string): MillMove | undefined {
    const move = parseMove(text);
    return typeof move === "string" ? undefined : move;
  }

  whyIllegal(text: string): string {
    return whyIllegal(this, text);
  }

  toString(): string {
    return drawAsText(this);
  }

  observe(seat: Seat): object {
    const other = otherSeat(seat);
    return {
      own: this.stones(seat),
      opponent: this.stones(other),
      inHand: this.inHand(seat),
      opponentInHand: this.inHand(other),
      removalsDue: this.removalsDue,
    };
  }

  describeMove(move: MillMove): MillMoveDetails {
    return describeMove(move);
  }

  stones(seat: Seat): string[] {
    return namesOf(this.stonesOf(seat));
  }

  inHand(seat: Seat): number {
    return seat === this.toMove ? this.ownHand : this.enemyHand;
  }

  mills(seat: Seat): string[][] {
    return LINES.filter((line) => (line & ~this.stonesOf(seat)) === 0).map(namesOf);
  }
}
