import { z } from "zod";
import type { Explain } from "../contract/agent.js";
import { layoutSchema, moveCaptionSchema, sceneSchema } from "../contract/drawing-schemas.js";
import type { Game } from "../contract/game.js";
import { formatMove, positionText } from "../contract/notation.js";
import { allSeats, MAX_SEATS, outcomeTrouble } from "../contract/seats.js";
import type { Move, State } from "../contract/state.js";
import type { Observer } from "../match/game-run.js";
import { setupSchema } from "../match/start.js";

/** A position, as it is shown: as text, drawn, or both. */
const frameSchema = z.object({
  text: z.string().optional(),
  scene: sceneSchema.optional(),
  /** By seat, where the game has points. */
  points: z.array(z.number()).optional(),
});

const seatSchema = z.number().int().min(0).lt(MAX_SEATS);
const reason = z.string().optional();

const stepSchema = z.object({
  seat: z.union([seatSchema, z.literal("chance")]),
  /** Whole turns before this move. */
  turn: z.number(),
  move: z.string(),
  told: moveCaptionSchema.optional(),
  /** The agent's reasoning. */
  notes: z.array(z.string()),
  /** At the start of a turn: the position as `explain` takes it. */
  typed: z.object({ round: z.number(), position: z.string() }).optional(),
});

/** A game to show: `frames[i]` is the position before `steps[i]`, and the last frame is the end. */
export const transcriptSchema = z.object({
  seats: z.array(z.string()),
  layout: layoutSchema.optional(),
  /** The metric that the frames' points are. */
  pointsAre: z.string().optional(),
  setting: setupSchema.optional(),
  frames: z.array(frameSchema),
  steps: z.array(stepSchema),
  outcome: z
    .union([z.object({ winner: seatSchema.nullable(), reason }), z.object({ scores: z.array(z.number()), reason })])
    .optional(),
  metrics: z.array(z.record(z.string(), z.number())),
});

export type Transcript = z.output<typeof transcriptSchema>;
type Frame = z.output<typeof frameSchema>;
export type Step = z.output<typeof stepSchema>;

/** Writes down one game as it is played. */
export class Transcriber implements Observer {
  private readonly frames: Frame[] = [];
  private readonly steps: Step[] = [];
  private notes: string[] = [];
  private typed: Step["typed"];

  constructor(
    private readonly game: Game,
    private readonly seats: number,
  ) {}

  readonly explain: Explain = (line) => void this.notes.push(String(line));

  turn(state: State): void {
    this.typed = this.game.positions?.format(state);
  }

  move(state: State, move: Move, turn: number): void {
    const { typed } = this;
    this.frames.push(this.frameOf(state));
    const told = this.game.drawing?.tell(state, move);
    this.steps.push({ seat: state.toMove, turn, move: formatMove(state, move), told, notes: this.notes, typed });
    this.notes = [];
    this.typed = undefined;
  }

  /** `state` is how the game stands at the end. `names` are by seat, as far as they are known. */
  finish(names: readonly string[], state: State, ending = state.outcome): Transcript {
    const { game } = this;
    const outcome = outcomeTrouble(ending, this.seats) === undefined ? ending : undefined;
    return {
      seats: allSeats(this.seats).map((seat) => names[seat] ?? ""),
      layout: game.drawing?.layout(state),
      pointsAre: game.points,
      frames: [...this.frames, this.frameOf(state)],
      steps: this.steps,
      outcome: outcome && {
        ...(outcome.scores ? { scores: [...outcome.scores] } : { winner: outcome.winner }),
        reason: outcome.reason?.toString(),
      },
      metrics: allSeats(this.seats).map((seat) =>
        Object.fromEntries(game.metrics.map((name) => [name, state.metrics(seat)[name]])),
      ),
    };
  }

  private frameOf(state: State): Frame {
    const { points } = this.game;
    const score = points === undefined ? undefined : allSeats(this.seats).map((seat) => state.metrics(seat)[points]);
    return { text: positionText(state), scene: this.game.drawing?.scene(state), points: score };
  }
}

/** For the viewer, which needs no text where it can draw. */
export function forViewer(transcript: Transcript): Transcript {
  const frames = transcript.frames.map((frame) => (frame.scene ? { ...frame, text: undefined } : frame));
  const steps = transcript.steps.map((step) => ({ ...step, typed: undefined }));
  return { ...transcript, setting: undefined, frames, steps };
}
