import { joinHashes, lowestBit, scramble } from "../../core/bits.js";
import type { Rng } from "../../core/rng.js";
import { otherSeat, type Outcome, type Seat, type Weights } from "../../core/state.js";
import {
  ALL_POINTS,
  anyOf,
  anySlide,
  countPoints,
  LINES,
  LINES_AT,
  NEIGHBOURS,
  neighboursOf,
  type Points,
  standingInMills,
} from "./board.js";
import { drawAsText } from "./drawing.js";
import { worthOf } from "./evaluation.js";
import { extended, type History } from "./history.js";
import { HAND, type MillMove, moveOf, originOf, REMOVAL, targetOf } from "./move.js";
import { describeMove, formatMove, namesOf, parseMove, whyIllegal } from "./notation.js";
import { isBarred, openedAfter, openedAfterLoss } from "./reclosing.js";
import type { MillRules } from "./rules.js";
import { pastOf, Side } from "./side.js";
import type { MillMoveDetails, MillView } from "./view.js";

export class MillState implements MillView {
  toMove: Seat = 0;
  outcome: Outcome | undefined = undefined;
  turns = 0;
  removalsDue = 0;
  /** Turns in a row without a placement or a removal. */
  private quiet = 0;
  private history: History | undefined = undefined;

  constructor(
    readonly rules: MillRules,
    private readonly first = new Side(rules.stones),
    private readonly second = new Side(rules.stones),
  ) {}

  private side(seat: number): Side {
    return seat === 0 ? this.first : this.second;
  }

  private free(): Points {
    return ALL_POINTS ^ this.first.stones ^ this.second.stones;
  }

  private removable(): Points {
    const { stones } = this.side(this.toMove ^ 1);
    const { removeFromMills } = this.rules;
    if (removeFromMills === "always") return stones;
    const loose = stones ^ standingInMills(stones);
    return loose === 0 && removeFromMills === "ifNoOther" ? stones : loose;
  }

  private canFly({ hand, stones }: Side): boolean {
    const rest = stones & (stones - 1);
    const third = rest & (rest - 1);
    return (third & (third - 1)) === 0 && hand === 0 && this.rules.flying;
  }

  legalMoves(): MillMove[] {
    if (this.outcome) return [];
    const own = this.side(this.toMove);
    const flies = this.canFly(own);
    const moves = this.movesOf(own, flies && !own.shunsFlying);
    return moves.length === 0 && flies ? this.movesOf(own, true) : moves;
  }

  private movesOf({ stones, hand, opened }: Side, flies: boolean): MillMove[] {
    const moves: MillMove[] = [];
    const free = this.free();
    if (this.removalsDue > 0 || hand > 0) {
      const from = this.removalsDue > 0 ? REMOVAL : HAND;
      for (let rest = from === HAND ? free : this.removable(); rest !== 0; rest &= rest - 1)
        moves.push(moveOf(from, lowestBit(rest)));
      return moves;
    }
    for (let movers = flies ? stones : stones & neighboursOf(free); movers !== 0; movers &= movers - 1) {
      const from = lowestBit(movers);
      for (let rest = flies ? free : free & NEIGHBOURS[from]; rest !== 0; rest &= rest - 1)
        moves.push(moveOf(from, lowestBit(rest)));
    }
    if (opened.length === 0) return moves;
    const byLine = this.rules.sameMill === "line";
    return moves.filter((move) => !isBarred(opened, stones, originOf(move), targetOf(move), byLine));
  }

  randomMove(rng: Rng): MillMove {
    const own = this.side(this.toMove);
    const free = this.free();
    if (this.removalsDue > 0) return moveOf(REMOVAL, anyOf(this.removable(), rng));
    if (own.hand > 0) return moveOf(HAND, anyOf(free, rng));
    if (own.opened.length > 0 || own.shunsFlying) return rng.pick(this.legalMoves());
    return this.canFly(own) ? moveOf(anyOf(own.stones, rng), anyOf(free, rng)) : anySlide(own.stones, free, rng);
  }

  play(move: MillMove): void {
    const own = this.side(this.toMove);
    const enemy = this.side(this.toMove ^ 1);
    const from = originOf(move);
    const to = targetOf(move);
    if (from === REMOVAL) this.remove(own, enemy, to);
    else {
      if (from === HAND) own.hand--;
      else {
        if (this.rules.recloseDelay > 0)
          own.opened = openedAfter(own.opened, own.stones, from, to, this.rules.recloseDelay);
        this.quiet++;
      }
      const stones = (own.stones = (own.stones & ~(1 << from)) | (1 << to));
      if ((LINES_AT[2 * to] & ~stones) === 0 || (LINES_AT[2 * to + 1] & ~stones) === 0) this.closeMill(own, to);
    }
    if (this.removalsDue === 0 && !this.outcome) this.endTurn(enemy, own);
  }

  private closeMill(own: Side, at: number): void {
    const { alternateLines, doubleMill } = this.rules;
    let closed = 0;
    let earned = 0;
    for (let i = 2 * at; i < 2 * at + 2; i++) {
      const line = LINES_AT[i];
      if ((line & ~own.stones) !== 0) continue;
      closed |= line;
      if ((line & ~own.lastLines) !== 0) earned++;
    }
    own.mills++;
    if (earned === 0 || this.removable() === 0) return;
    this.removalsDue = Math.min(earned, doubleMill);
    if (alternateLines) own.lastLines = closed;
  }

  private remove(own: Side, enemy: Side, point: number): void {
    enemy.stones ^= 1 << point;
    enemy.opened = openedAfterLoss(enemy.opened, point);
    own.removals++;
    this.quiet = 0;
    this.history = undefined;
    if (countPoints(enemy.stones) + enemy.hand < 3) this.outcome = { winner: this.toMove, reason: "stones" };
    if (--this.removalsDue > 0 && (this.outcome || this.removable() === 0)) this.removalsDue = 0;
  }

  private endTurn(next: Side, last: Side): void {
    const { repetitions, drawAfter } = this.rules;
    this.turns++;
    this.toMove = otherSeat(this.toMove);
    if (repetitions > 0 && next.hand + last.hand === 0) this.history = extended(this.history, next.stones, last.stones);
    if (!this.canMove(next)) this.outcome = { winner: otherSeat(this.toMove), reason: "blocked" };
    else if (this.history?.count === repetitions) this.outcome = { winner: null, reason: "repetition" };
    else if (this.quiet >= drawAfter) this.outcome = { winner: null, reason: "no-progress" };
  }

  private canMove(side: Side): boolean {
    if (side.opened.length > 0) return this.legalMoves().length > 0;
    const free = this.free();
    return (neighboursOf(side.stones) & free) !== 0 || (free !== 0 && (side.hand > 0 || this.canFly(side)));
  }

  clone(): MillState {
    const copy = new MillState(this.rules, this.first.copy(), this.second.copy());
    copy.toMove = this.toMove;
    copy.outcome = this.outcome;
    copy.turns = this.turns;
    copy.removalsDue = this.removalsDue;
    copy.quiet = this.quiet;
    copy.history = this.history;
    return copy;
  }

  metrics(seat: Seat): { mills: number; removals: number; stones_left: number } {
    const { mills, removals, stones, hand } = this.side(seat);
    return { mills, removals, stones_left: countPoints(stones) + hand };
  }

  evaluate(seat: Seat, weights: Weights): number {
    const own = this.side(this.toMove);
    const enemy = this.side(this.toMove ^ 1);
    const free = this.free();
    const lead =
      worthOf(own.stones, free, own.hand + this.removalsDue, weights) -
      worthOf(enemy.stones, free, enemy.hand, weights);
    return seat === this.toMove ? lead : -lead;
  }

  key(): number {
    const { first, second } = this;
    const a = first.stones | (first.hand << 24) | (this.removalsDue << 28);
    const b = second.stones | (second.hand << 24) | (this.toMove << 28);
    const past = scramble(pastOf(second, pastOf(first, (this.history?.hash ?? 0) ^ this.quiet)));
    return joinHashes(scramble((scramble(a ^ past) + b) | 0), scramble(scramble((b + past) | 0) ^ a));
  }

  features(move: MillMove): string[] {
    return describeMove(move).kind === "fly" ? ["flying"] : [];
  }

  forbid(seat: Seat, features: readonly string[]): void {
    if (features.includes("flying")) this.side(seat).shunsFlying = true;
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

  describeMove(move: MillMove): MillMoveDetails {
    return describeMove(move);
  }

  stones(seat: Seat): string[] {
    return namesOf(this.side(seat).stones);
  }

  inHand(seat: Seat): number {
    return this.side(seat).hand;
  }

  mills(seat: Seat): string[][] {
    return LINES.filter((line) => (line & ~this.side(seat).stones) === 0).map(namesOf);
  }
}
