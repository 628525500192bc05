import { outcomeTrouble, standingOf } from "../../contract/seats.js";
import type { Outcome, Seat } from "../../contract/state.js";
import type { Cell } from "../../contract/table.js";
import type { PlayedGame } from "../../match/game-run.js";
import { FORFEIT } from "../../match/outside.js";
import type { Match } from "../../match/referee.js";
import { NO_SEAT, type Seating } from "../../match/seating.js";
import { quoted } from "../../util/text.js";

/** Beyond this, thousandths are no longer exact. */
const MAX_METRIC = 4e12;

/** The names of a game's figures, as games.csv has them. */
export function figureNames(metrics: readonly string[]): string[] {
  return ["moves", ...metrics, ...metrics.map((metric) => `opponent_${metric}`)];
}

/** One finished game, from the agent's side. It is filled in again for game after game. */
export class Scorecard {
  index = 0;
  /** The agent's game. With one seat, the opponent has played another. */
  seating!: Seating;
  outcome!: Outcome;
  seat: Seat = 0;
  /** 0 for a loss, 1 for a draw, 2 for a win. */
  result = 0;
  /** The same, but an agent that has no opponent wins or loses its own game. With scores it does neither. */
  ending = 0;
  reason = "";
  /** A bit for each player of the match that forfeited. With two seats, `result` tells that. */
  forfeiters = 0;
  hash = 0;
  unseededHash = 0;
  /** Whether each side ever had a choice. */
  agentChose = true;
  opponentChose = true;
  /** In the order of `figureNames`. */
  readonly figures: Float64Array;
  /** The lead in points at the end, and earlier where that was asked for. */
  margin = 0;
  earlyMargin = 0;
  /** What places the opponent: its score, or 1 for a game won. */
  opponentStanding = 0;
  /** Further cells of its row in games.csv, in their order. */
  readonly extras: Record<string, Cell> = {};
  private readonly metrics: readonly string[];
  private readonly pointsAt: number;
  private readonly seats: number;
  private standing = 0;

  constructor({
    game: { metrics, points },
    seats,
  }: {
    game: Pick<Match["game"], "metrics" | "points">;
    seats: number;
  }) {
    this.seats = seats;
    this.metrics = metrics;
    this.figures = new Float64Array(1 + 2 * metrics.length);
    this.pointsAt = points === undefined ? 0 : 1 + metrics.indexOf(points);
  }

  /** Takes what was played with each of a game's seatings, the agent's first. */
  take(game: PlayedGame, index: number, seating: Seating): void {
    const outcome = game.outcome as Outcome;
    const trouble = outcomeTrouble(outcome, this.seats);
    if (trouble !== undefined) throw new Error(trouble);
    const { figures, metrics, pointsAt } = this;
    const { agent, opponent } = seating;
    if (agent !== NO_SEAT) {
      this.index = index;
      this.seating = seating;
      this.outcome = outcome;
      this.seat = agent;
      this.standing = standingOf(outcome, agent);
      this.reason = String(outcome.reason ?? "");
      this.forfeiters = 0;
      this.hash = game.hash;
      this.unseededHash = game.unseededHash;
      this.agentChose = ((game.choiceless >> agent) & 1) === 0;
      figures[0] = game.moves;
      if (metrics.length > 0) this.read(game.metrics(agent), 1);
    }
    if (this.seats !== 2 && outcome.reason === FORFEIT)
      this.forfeiters |= 1 << seating.players[Math.max(0, outcome.scores?.indexOf(0) ?? 0)];
    if (opponent === NO_SEAT) return;
    this.result =
      1 + Math.sign(agent === NO_SEAT ? this.leadAlone(outcome) : this.standing - standingOf(outcome, opponent));
    this.ending = agent !== opponent || outcome.scores ? this.result : 2 * this.standing;
    if (agent === NO_SEAT && outcome.reason === FORFEIT) this.reason = FORFEIT;
    this.opponentStanding = standingOf(outcome, opponent);
    this.opponentChose = ((game.choiceless >> opponent) & 1) === 0;
    if (metrics.length > 0) this.read(game.metrics(opponent), 1 + metrics.length);
    if (pointsAt > 0) this.margin = figures[pointsAt] - figures[pointsAt + metrics.length];
  }

  /** Over the opponent's own game. One that was cut short has no score, and is worse than any that has. A forfeit is worst. */
  private leadAlone(other: Outcome): number {
    const isCutShort = ({ scores, winner, reason }: Outcome): number =>
      Number(!scores && winner === null) + Number(reason === FORFEIT);
    return isCutShort(other) - isCutShort(this.outcome) || this.standing - standingOf(other, 0);
  }

  private read(values: Readonly<Record<string, number>>, at: number): void {
    const { figures, metrics } = this;
    for (let i = 0; i < metrics.length; i++) {
      const value = values[metrics[i]];
      if (typeof value !== "number" || !(Math.abs(value) <= MAX_METRIC)) {
        throw new Error(
          `the metric ${quoted(metrics[i])} is ${quoted(value)}, but must be a number within ±${MAX_METRIC}`,
        );
      }
      figures[at + i] = (value | 0) === value ? value : Math.round(value * 1000) / 1000;
    }
  }
}
