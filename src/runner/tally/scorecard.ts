import type { Game } from "../../contract/game.js";
import { otherSeat, scoreOf, type Seat } from "../../contract/state.js";
import type { Cell } from "../../contract/table.js";
import type { PlayedGame } from "../../match/game-run.js";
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
  seat: Seat = 0;
  /** 0 for a loss, 1 for a draw, 2 for a win. */
  result = 0;
  reason = "";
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
  /** Further cells of its row in games.csv, in their order. */
  readonly extras: Record<string, Cell> = {};
  private readonly metrics: readonly string[];
  private readonly pointsAt: number;

  constructor({ metrics, points }: Game) {
    this.metrics = metrics;
    this.figures = new Float64Array(1 + 2 * metrics.length);
    this.pointsAt = points === undefined ? 0 : 1 + metrics.indexOf(points);
  }

  fill(game: PlayedGame, index: number, seat: Seat): void {
    const { outcome, moves, hash, unseededHash, choiceless } = game;
    if (outcome?.winner !== 0 && outcome?.winner !== 1 && outcome?.winner !== null) {
      throw new Error(`outcome is ${quoted(outcome)}, but its winner must be 0, 1 or null`);
    }
    const { figures, metrics, pointsAt } = this;
    this.index = index;
    this.seat = seat;
    this.result = (2 * scoreOf(outcome, seat)) | 0;
    this.reason = String(outcome.reason ?? "");
    this.hash = hash;
    this.unseededHash = unseededHash;
    this.agentChose = ((choiceless >> seat) & 1) === 0;
    this.opponentChose = ((choiceless >> otherSeat(seat)) & 1) === 0;
    figures[0] = moves;
    if (metrics.length === 0) return;
    this.read(game.metrics(seat), 1);
    this.read(game.metrics(otherSeat(seat)), 1 + metrics.length);
    if (pointsAt > 0) this.margin = figures[pointsAt] - figures[pointsAt + metrics.length];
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
