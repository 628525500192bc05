import { hidesInformation } from "../../contract/game.js";
import { formatMove, positionText } from "../../contract/notation.js";
import { Stream } from "../../contract/rng.js";
import { type Move, otherSeat, type Seat, type State, viewOf } from "../../contract/state.js";
import type { GameRun } from "../../match/game-run.js";
import type { Adviser } from "../adviser.js";
import { agreedText } from "./agreed-text.js";

export interface Entry {
  readonly seat: Seat | "chance";
  readonly move: Move;
  readonly text: string;
  readonly notes: readonly string[];
}

/** A game between a person and an agent. All else follows from the seed and the person's moves. */
export class HumanGame {
  readonly state: State;
  readonly log: Entry[] = [];
  /** How many entries of the log the person may know of. */
  revealed = 0;
  private readonly run: GameRun;
  private readonly hides: boolean;
  private notes: string[] = [];

  constructor(
    private readonly adviser: Adviser,
    readonly seat: Seat,
    moves: readonly Move[] = [],
  ) {
    const { game, rules, seed } = adviser.match;

    this.hides = hidesInformation(game, rules);
    const explain = (line: string): void => void this.notes.push(line);
    this.run = adviser.sit(otherSeat(seat), new Stream(seed, 0, 1), { chance: new Stream(seed, 0, 0), explain });
    this.state = this.run.state;
    this.letOthersMove();
    for (const move of moves) this.play(move);
  }

  /** What the person sees. */
  get view(): State {
    return this.state.outcome ? this.state : viewOf(this.state, this.seat, new Stream(0));
  }

  /** A view has hidden facts made up. What differs between many views is not known, and is left open. */
  boardText(): string {
    const { state, seat } = this;
    if (!this.hides || state.outcome) return positionText(this.view);
    return agreedText(Array.from({ length: 64 }, (_, seed) => positionText(viewOf(state, seat, new Stream(seed)))));
  }

  play(move: Move): void {
    this.record(move);
    this.letOthersMove();
  }

  /** The same game before the person's last move, if there was one. An agent may remember, so it starts afresh. */
  undone(): HumanGame | undefined {
    const moves = this.log.filter(({ seat }) => seat === this.seat).map(({ move }) => move);
    return moves.length > 0 ? new HumanGame(this.adviser, this.seat, moves.slice(0, -1)) : undefined;
  }

  private letOthersMove(): void {
    const { state } = this;
    while (!state.outcome && state.toMove !== this.seat) this.record(this.adviser.nextMove(this.run));
  }

  private record(move: Move): void {
    const { state } = this;
    this.log.push({ seat: state.toMove, move, text: formatMove(state, move), notes: this.notes });
    this.notes = [];
    this.run.play(move);
    if (!this.hides || state.outcome || this.isAllKnown()) this.revealed = this.log.length;
  }

  /** Whether nothing is hidden just now: however the person's view is drawn, it has all that the agent knows. */
  private isAllKnown(): boolean {
    const { state, seat } = this;
    const keyOf = (seen: State): unknown => seen.infoKey?.(otherSeat(seat)) ?? NaN;
    return (
      state.toMove !== "chance" &&
      [1, 2, 3, 4, 5, 6, 7, 8].every((seed) => keyOf(viewOf(state, seat, new Stream(seed))) === keyOf(state))
    );
  }
}
