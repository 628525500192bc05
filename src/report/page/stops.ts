import type { Scene, MoveCaption } from "../../contract/drawing.js";
import type { ExampleGame } from "../../store/result.js";

type Step = ExampleGame["steps"][number];

/** One thing that the viewer shows: the start, a move, or the battle after a move that hid a part of the board. */
export interface Stop {
  /** The moves made so far. */
  readonly moves: number;
  /** From 1; the start is 0. */
  readonly round: number;
  readonly step?: Step;
  readonly sequel?: MoveCaption["sequel"];
  readonly scene?: Scene;
  /** The pieces to ring, because they are new. */
  readonly fresh?: Scene["pieces"];
  readonly points?: readonly number[];
}

export function newPieces(now?: Scene, before?: Scene): Scene["pieces"] {
  const known = new Set(before?.pieces.map(String));
  return now?.pieces.filter((piece) => !known.has(String(piece))) ?? [];
}

export function stopsOf({ frames, steps, seats }: ExampleGame): Stop[] {
  const roundOf = ({ turn }: Step): number => Math.floor(turn / seats.length) + 1;
  const stops = steps.flatMap((step, i): Stop[] => {
    const { seen, sequel } = step.told ?? {};
    const after = { ...frames[i + 1], moves: i + 1, round: roundOf(step) };
    const fresh = newPieces(seen ?? after.scene, frames[i].scene).filter(([, seat]) => seat === step.seat);
    if (!seen) return [{ ...after, step, fresh, sequel }];
    const move = { ...after, step, fresh, scene: seen, points: frames[i].points };
    if (!sequel) return [move];
    // The battle reveals the turns of all seats.
    const start = frames[steps.findIndex((other) => roundOf(other) === after.round)];
    return [move, { ...after, sequel, fresh: newPieces(after.scene, start.scene) }];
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
