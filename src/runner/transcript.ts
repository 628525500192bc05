import { z } from "zod";
import type { Explain } from "../core/agent.js";
import type { Game } from "../core/game.js";
import { formatMove, positionText } from "../core/notation.js";
import type { Observer } from "../core/referee.js";
import type { Move, State } from "../core/state.js";

/** A position, as it is shown. */
const frameSchema = z.object({
  text: z.string(),
  /** Seat 1's and seat 2's, where the game has points. */
  points: z.array(z.number()).optional(),
});

const stepSchema = z.object({
  seat: z.literal([0, 1, "chance"]),
  /** Whole turns before this move. */
  turn: z.number(),
  move: z.string(),
  /** The agent's reasoning. */
  notes: z.array(z.string()),
});

/** A game to show: `frames[i]` is the position before `steps[i]`, and the last frame is the end. */
export const transcriptSchema = z.object({
  seats: z.array(z.string()),
  frames: z.array(frameSchema),
  steps: z.array(stepSchema),
  outcome: z.object({ winner: z.literal([0, 1, null]), reason: z.string().optional() }).optional(),
  metrics: z.array(z.record(z.string(), z.number())),
});

export type Transcript = z.output<typeof transcriptSchema>;
type Frame = z.output<typeof frameSchema>;
type Step = z.output<typeof stepSchema>;

/** Writes down one game as it is played. */
export class Scribe implements Observer {
  private readonly frames: Frame[] = [];
  private readonly steps: Step[] = [];
  private notes: string[] = [];
  private state: State | undefined;

  constructor(private readonly game: Game) {}

  readonly explain: Explain = (line) => void this.notes.push(String(line));

  move(state: State, move: Move, turn: number): void {
    this.state = state;
    this.frames.push(this.frameOf(state));
    this.steps.push({ seat: state.toMove, turn, move: formatMove(state, move), notes: this.notes });
    this.notes = [];
  }

  /** `last` is needed only where no move was made. */
  finish(seats: readonly string[], last: State): Transcript {
    const state = this.state ?? last;
    const metrics = ([0, 1] as const).map((seat) =>
      Object.fromEntries(this.game.metrics.map((name) => [name, state.metrics(seat)[name]])),
    );
    const outcome = state.outcome && { winner: state.outcome.winner, reason: state.outcome.reason?.toString() };
    return { seats: [...seats], frames: [...this.frames, this.frameOf(state)], steps: this.steps, outcome, metrics };
  }

  private frameOf(state: State): Frame {
    const { points } = this.game;
    return {
      text: positionText(state),
      points: points === undefined ? undefined : [state.metrics(0)[points], state.metrics(1)[points]],
    };
  }
}
