import { z } from "zod";
import type { Explain } from "../contract/agent.js";
import type { Game } from "../contract/game.js";
import { formatMove, positionText } from "../contract/notation.js";
import type { Move, State } from "../contract/state.js";
import { toolsOf } from "../games/registry.js";
import type { Layout, Scene, Telling } from "../games/tools/diagram.js";
import type { GameTools } from "../games/tools/tools.js";
import type { Observer } from "../match/game-run.js";
import { settingSchema } from "../match/start.js";

const numberLists = z.array(z.array(z.number()));
const labels = z.array(z.object({ x: z.number(), y: z.number(), text: z.string() }));
const layoutSchema: z.ZodType<Layout> = z.object({
  width: z.number(),
  height: z.number(),
  lines: numberLists,
  labels,
  spots: numberLists,
  kinds: z.array(z.string()),
  hidesTurns: z.boolean().optional(),
  key: z.object({ when: z.string(), text: z.string() }).optional(),
});
const sceneSchema: z.ZodType<Scene> = z.object({ caption: z.string(), pieces: numberLists, signs: labels });

const tellingSchema: z.ZodType<Telling> = z.object({
  words: z.string(),
  from: z.number().optional(),
  taken: z.number().optional(),
  lines: numberLists.optional(),
  seen: sceneSchema.optional(),
  sequel: z.array(z.object({ seat: z.number().optional(), text: z.string() })).optional(),
});

/** A position, as it is shown: as text, drawn, or both. */
const frameSchema = z.object({
  text: z.string().optional(),
  scene: sceneSchema.optional(),
  /** Seat 1's and seat 2's, where the game has points. */
  points: z.array(z.number()).optional(),
});

const stepSchema = z.object({
  seat: z.literal([0, 1, "chance"]),
  /** Whole turns before this move. */
  turn: z.number(),
  move: z.string(),
  told: tellingSchema.optional(),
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
  setting: settingSchema.optional(),
  frames: z.array(frameSchema),
  steps: z.array(stepSchema),
  outcome: z.object({ winner: z.literal([0, 1, null]), reason: z.string().optional() }).optional(),
  metrics: z.array(z.record(z.string(), z.number())),
});

export type Transcript = z.output<typeof transcriptSchema>;
type Frame = z.output<typeof frameSchema>;
export type Step = z.output<typeof stepSchema>;

/** Writes down one game as it is played. */
export class Scribe implements Observer {
  private readonly frames: Frame[] = [];
  private readonly steps: Step[] = [];
  private notes: string[] = [];
  private typed: Step["typed"];
  private readonly tools: GameTools;

  constructor(private readonly game: Game) {
    this.tools = toolsOf(game);
  }

  readonly explain: Explain = (line) => void this.notes.push(String(line));

  turn(state: State): void {
    this.typed = this.tools.positions?.format(state);
  }

  move(state: State, move: Move, turn: number): void {
    const { typed } = this;
    this.frames.push(this.frameOf(state));
    const told = this.tools.diagram?.tell(state, move);
    this.steps.push({ seat: state.toMove, turn, move: formatMove(state, move), told, notes: this.notes, typed });
    this.notes = [];
    this.typed = undefined;
  }

  /** `state` is how the game stands at the end. */
  finish(seats: readonly string[], state: State, outcome = state.outcome): Transcript {
    const { game } = this;
    return {
      seats: [...seats],
      layout: this.tools.diagram?.layout(state),
      pointsAre: game.points,
      frames: [...this.frames, this.frameOf(state)],
      steps: this.steps,
      outcome: outcome && { winner: outcome.winner, reason: outcome.reason?.toString() },
      metrics: ([0, 1] as const).map((seat) =>
        Object.fromEntries(game.metrics.map((name) => [name, state.metrics(seat)[name]])),
      ),
    };
  }

  private frameOf(state: State): Frame {
    const { points } = this.game;
    const score = points === undefined ? undefined : [state.metrics(0)[points], state.metrics(1)[points]];
    return { text: positionText(state), scene: this.tools.diagram?.scene(state), points: score };
  }
}

/** For the viewer, which needs no text where it can draw. */
export function forViewer(transcript: Transcript): Transcript {
  const frames = transcript.frames.map((frame) => (frame.scene ? { ...frame, text: undefined } : frame));
  return {
    ...transcript,
    setting: undefined,
    frames,
    steps: transcript.steps.map((step) => ({ ...step, typed: undefined })),
  };
}
