import type { Game } from "../core/game.js";
import { formatMove } from "../core/notation.js";
import type { Observer } from "../core/referee.js";
import type { Move, State } from "../core/state.js";
import { gameNumber, type Job } from "./job.js";
import type { Scorecard } from "./scorecard.js";

/** What a batch keeps of each move, for the few jobs that ask for more than results. */
export class MoveKeeper implements Observer {
  private moves: string[] = [];
  /** Seat 1's lead as each turn began. */
  private leads: number[] = [];
  private readonly records: string[] = [];

  constructor(
    private readonly game: Game,
    private readonly job: Job,
  ) {}

  move(state: State, move: Move, turns: number): void {
    const { points } = this.game;
    if (this.job.records) this.moves.push(formatMove(state, move));
    if (this.job.early && points !== undefined)
      this.leads[turns] ??= state.metrics(0)[points] - state.metrics(1)[points];
  }

  endGame(card: Scorecard): void {
    const { setup, early, records } = this.job;
    if (early) {
      const lead = this.leads[early === "half" ? Math.floor(this.leads.length / 2) : early];
      card.earlyMargin = lead === undefined ? card.margin : card.seat === 0 ? lead : -lead;
    }
    if (records) {
      const seats = card.seat === 0 ? setup.names : setup.names.toReversed();
      const record = {
        game: this.game.name,
        rules: setup.rules,
        number: gameNumber(this.job, card.index),
        seats,
        moves: this.moves,
      };
      this.records.push(`${JSON.stringify(record)}\n`);
    }
    this.moves = [];
    this.leads = [];
  }

  finish(): Uint8Array | undefined {
    return this.job.records ? new TextEncoder().encode(this.records.join("")) : undefined;
  }
}
