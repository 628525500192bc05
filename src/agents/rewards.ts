import { allSeats, outcomeTrouble, scoreAmong } from "../contract/seats.js";
import type { Outcome } from "../contract/state.js";

const UNDECIDED: Outcome = { winner: null };

/**
 * What the latest simulation of one search is worth to each seat. That is from 0 to 1, by its place. But a seat that plays
 * alone for a score gets the score itself, whose scale the search learns as it goes.
 */
export class Rewards {
  readonly bySeat: number[];
  /** How far apart rewards can lie. */
  span = 1;
  /** The first score, from which all are counted, so that large ones keep their small differences. */
  private origin: number | undefined = undefined;
  private lowest = 0;
  private highest = 0;

  constructor(readonly seats: number) {
    this.bySeat = allSeats(seats).map(() => 0.5);
  }

  /** If so, `span` is only what has been seen, and a better score may lie behind a move that looks bad. */
  get areScores(): boolean {
    return this.origin !== undefined;
  }

  /** With one seat or two, the first one's prospects say all. */
  takeProspects(first: number): void {
    this.bySeat[0] = first;
    if (this.seats === 2) this.bySeat[1] = 1 - first;
  }

  /** A game without an outcome counts as a draw, or alone as lost. */
  takeOutcome(ending: Outcome | undefined): void {
    const { bySeat, seats } = this;
    const outcome = ending || UNDECIDED;
    const trouble = outcomeTrouble(outcome, seats);
    if (trouble !== undefined) throw new Error(`in a game that it tried, ${trouble}`);
    if (seats === 1) bySeat[0] = this.rewardAlone(outcome);
    else for (let seat = 0; seat < seats; seat++) bySeat[seat] = scoreAmong(outcome, seat, seats);
  }

  meanInWords(mean: number): string {
    return this.origin === undefined
      ? `mean reward ${mean.toFixed(3)}`
      : `mean score ${+(this.origin + mean).toPrecision(6)}`;
  }

  private rewardAlone({ scores, winner }: Outcome): number {
    // A game that is lost is worse than any with a score.
    if (!scores) return this.origin === undefined ? Number(winner === 0) : this.lowest - this.span;
    const reward = scores[0] - (this.origin ??= scores[0]);
    this.lowest = Math.min(this.lowest, reward);
    this.highest = Math.max(this.highest, reward);
    this.span = this.highest - this.lowest || 1;
    return reward;
  }
}
