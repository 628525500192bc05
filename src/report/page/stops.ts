import type { Scene, MoveCaption } from "../../contract/drawing.js";
import type { Step } from "../../runner/transcript.js";
import type { ExampleGame } from "../../store/result.js";

/** One thing that the viewer shows: the start, a move, or the battle after a move that hid a part of the board. */
export interface Stop {
  /** The moves made so far. */
  readonly moves: number;
  /** From 1; the start is 0. */
  readonly round: number;
  readonly step?: Step;
  readonly sequel?: MoveCaption["sequel"];
  readonly scene?: Scene;
  readonly points?: readonly number[];
}

export function stopsOf({ frames, steps }: ExampleGame): Stop[] {
  const stops = steps.flatMap((step, i): Stop[] => {
    const { seen, sequel } = step.told ?? {};
    const after = { ...frames[i + 1], moves: i + 1, round: Math.floor(step.turn / 2) + 1 };
    if (!seen) return [{ ...after, step: step as Step, sequel }];
    return [
      { ...after, step: step as Step, scene: seen, points: frames[i].points },
      ...(sequel ? [{ ...after, sequel }] : []),
    ];
  });
  return [{ ...frames[0], moves: 0, round: 0 }, ...stops];
}

/** The last stop of the next round that ends, or of the one before. */
export function endOfRound(stops: readonly Stop[], at: number, direction: 1 | -1): number {
  const isEnd = (i: number): boolean => stops[i].round !== stops[i + 1]?.round;
  return direction > 0
    ? stops.findIndex((_, i) => isEnd(i) && (i > at || i === stops.length - 1))
    : stops.findLastIndex((_, i) => isEnd(i) && (i < at || i === 0));
}
