import type { Agent } from "../../core/agent.js";
import { RunError } from "../../core/errors.js";
import { hidesInformation } from "../../core/game.js";
import { formatMove } from "../../core/notation.js";
import { Stream } from "../../core/rng.js";
import { chanceMove, type Move, otherSeat, type Seat, type State, viewOf } from "../../core/state.js";
import type { Adviser } from "../explain/adviser.js";

export interface Entry {
  readonly seat: Seat | "chance";
  readonly move: Move;
  readonly text: string;
  readonly notes: readonly string[];
}

/** A game between a person and an agent. All else follows from the seed and the person's moves. */
export class Sitting {
  readonly state: State;
  readonly log: Entry[] = [];
  /** How many entries of the log the person may know of. */
  revealed = 0;
  private readonly agent: Agent;
  private readonly luck: Stream[];
  private readonly hides: boolean;
  private notes: string[] = [];

  constructor(
    private readonly adviser: Adviser,
    readonly seat: Seat,
    moves: readonly Move[] = [],
  ) {
    const { game, rules, seed } = adviser.match;
    this.state = game.start(rules);
    this.hides = hidesInformation(game, rules);
    this.luck = [0, 1].map((purpose) => new Stream(seed, 0, purpose));
    this.agent = adviser.sit(otherSeat(seat), (line) => this.notes.push(line));
    this.letOthersMove();
    for (const move of moves) this.play(move);
  }

  /** What the person sees. */
  get view(): State {
    return this.state.outcome ? this.state : viewOf(this.state, this.seat, new Stream(0));
  }

  play(move: Move): void {
    this.record(move);
    this.letOthersMove();
  }

  /** The same game before the person's last move, if there was one. An agent may remember, so it starts afresh. */
  undone(): Sitting | undefined {
    const moves = this.log.filter(({ seat }) => seat === this.seat).map(({ move }) => move);
    return moves.length > 0 ? new Sitting(this.adviser, this.seat, moves.slice(0, -1)) : undefined;
  }

  private letOthersMove(): void {
    const { state, luck } = this;
    while (!state.outcome && state.toMove !== this.seat) {
      if (this.log.length >= this.adviser.match.maxMoves) throw new RunError("the game does not end (maxMoves)");
      this.record(state.toMove === "chance" ? chanceMove(state, luck[0]) : this.agent.choose(state, luck[1]));
    }
  }

  private record(move: Move): void {
    const { state } = this;
    this.log.push({ seat: state.toMove, move, text: formatMove(state, move), notes: this.notes });
    this.notes = [];
    state.play(move);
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
