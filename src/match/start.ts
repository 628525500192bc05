import { z } from "zod";

/** Where games begin, other than at the beginning. The moves follow the position, if it has both. */
export const startSchema = z
  .strictObject({
    name: z.string().min(1).max(200).optional(),
    moves: z
      .array(z.union([z.string(), z.number()]))
      .optional()
      .describe("These have been played."),
    seed: z.number().int().optional().describe("The luck on which they were played, in a game with dice or decks."),
    position: z.string().optional().describe("A board, as `explain` takes it."),
    round: z.number().int().optional().describe("The round that begins in that position."),
    points: z.array(z.number().min(0).max(1e9)).length(2).optional().describe("First those of the side marked KI."),
    seat: z.literal([1, 2]).optional().describe("The seat of the side marked KI; 1 by default."),
  })
  .refine(({ position, round }) => position === undefined || round !== undefined, {
    path: ["round"],
    error: "missing; a position needs its round",
  })
  .refine(({ position, round, points, seat }) => position !== undefined || (round ?? points ?? seat) === undefined, {
    path: ["position"],
    error: "missing; round, points and seat belong to a position",
  });

export type Start = z.output<typeof startSchema>;

export const startName = (starts: readonly Start[], index: number): string =>
  starts[index].name ?? `start ${index + 1}`;

/** Pairs take the starts in turn. */
export const startIndexOf = ({ starts }: { readonly starts?: readonly Start[] }, gameIndex: number): number =>
  starts ? Math.floor(gameIndex / 2) % starts.length : 0;

/** What a record needs beside its rules and its moves. */
export const settingSchema = z.object({
  loadouts: z.array(z.unknown()).length(2).optional(),
  start: startSchema.optional(),
  /** Of a game that rolls its own dice. */
  seed: z.number().optional(),
});
export type Setting = z.output<typeof settingSchema>;
