import { randomInt } from "node:crypto";
import type { Turns } from "../agents/script.js";
import type { Plan } from "../config/plan.js";
import { InputError } from "../contract/errors.js";
import { readMove, formatMove } from "../contract/notation.js";
import { eachSeatInWords, outcomeInWords, placesInWords, seatName } from "../contract/seat-words.js";
import { type Seat, otherSeat } from "../contract/state.js";
import { settingsNamed } from "../engine/named-agent.js";
import { Adviser } from "../inspect/adviser.js";
import { HumanGame } from "../inspect/play/human-game.js";
import type { PlayView } from "./protocol.js";

/** A game between the user and an agent, as the page shows it. */
export class Board {
  private hinted: string | undefined;

  private constructor(
    readonly opponent: string,
    private readonly adviser: Adviser,
    private game: HumanGame,
  ) {}

  static async begin(plan: Plan, opponent: string, seat: Seat): Promise<Board> {
    const own = { ...plan, config: { ...plan.config, seed: randomInt(1e6) } };
    const adviser = await Adviser.of(own, settingsNamed(own), opponent, plan.config.agents[opponent]);
    return new Board(opponent, adviser, await HumanGame.begin(adviser, adviser.seatNamed(seat + 1, "seat")));
  }

  get turns(): Turns {
    return this.game.ownTurns();
  }

  async play(text: string): Promise<void> {
    const read = readMove(this.game.view, text);
    if ("why" in read) throw new InputError(read.why);
    this.hinted = undefined;
    await this.game.play(read.move);
  }

  async undo(): Promise<void> {
    this.game = (await this.game.undone()) ?? this.game;
    this.hinted = undefined;
  }

  async hint(): Promise<void> {
    const { state } = this.game;
    if (!state.outcome) this.hinted = formatMove(state, await this.game.hint());
  }

  leave(): Promise<void> {
    return this.game.leave();
  }

  get view(): PlayView {
    const { drawing, points: metric } = this.adviser.match.game;
    const { view, seat, seats, log, revealed } = this.game;
    const seen = log.filter((entry, i) => i < revealed || entry.seat === seat);
    // A turn for each seat, so that a whole round is told.
    const latest = seen.filter(({ turn }) => turn > seen[seen.length - 1].turn - seats.length);
    const points = metric && seats.map((_, each) => view.metrics(each)[metric]);
    return {
      opponent: this.opponent,
      seat,
      layout: drawing?.layout(view),
      scene: drawing?.scene(view),
      text: drawing ? "" : this.game.boardText(),
      score:
        points &&
        (seats.length === 2
          ? `You ${points[seat]} : ${points[otherSeat(seat)]} ${this.opponent}`
          : eachSeatInWords(points, seats)),
      moves: (view.outcome ? [] : view.legalMoves()).map((move) => ({
        text: formatMove(view, move),
        ...drawing?.place(view, move),
      })),
      news: latest.flatMap(({ seat: mover, text, told }) => [
        `${seatName(mover, seats)}: ${told?.words ?? text}`,
        ...(told?.sequel ?? []).map((line) =>
          line.seat === undefined ? line.text : `${seatName(line.seat, seats)} ${line.text}`,
        ),
      ]),
      why: seats.length > 1 ? this.game.why() : undefined,
      hint: this.hinted,
      ending: view.outcome && outcomeInWords(view.outcome, seats),
      places: placesInWords(view.outcome, seats),
      canUndo: log.some((entry) => entry.seat === seat),
    };
  }
}
