import { z } from "zod";
import { Stream } from "../contract/rng.js";
import { MAX_SEATS } from "../contract/seats.js";
import { RecentCache } from "../util/memo.js";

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
    points: z
      .array(z.number().min(0).max(1e9))
      .min(1)
      .max(MAX_SEATS)
      .optional()
      .describe("Of each seat; first those of the side marked KI."),
    seat: z.number().int().min(1).max(MAX_SEATS).optional().describe("The seat of the side marked KI; 1 by default."),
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

/** Searches play pairs from here on, so that a `run` of what they found meets none of the games that it was fitted to. */
export const FIRST_SEARCH_PAIR = 2_000_000_000;

const SHUFFLE_STREAM = 254;
const shuffles = new RecentCache<readonly number[]>(2);

function shuffled(count: number, seed: number): number[] {
  const rng = new Stream(seed, 0, SHUFFLE_STREAM);
  const order: number[] = [];
  for (let i = 0; i < count; i++) {
    const place = rng.int(i + 1);
    order[i] = order[place];
    order[place] = i;
  }
  return order;
}

/** Pairs take the starts in turn. A search may play only a few, so it takes them shuffled: any stretch is then a fair sample. */
export function startIndexOf(
  { starts, seed }: { readonly starts?: readonly Start[]; readonly seed: number },
  gameIndex: number,
): number {
  if (!starts) return 0;
  const pair = Math.floor(gameIndex / 2);
  const turn = pair % starts.length;
  if (pair < FIRST_SEARCH_PAIR) return turn;
  return shuffles.get(`${starts.length} ${seed}`, () => shuffled(starts.length, seed))[turn];
}

/** Of a match's `starts`, or a loaded config's `start`. */
export const countStarts = (starts: unknown): number => (Array.isArray(starts) ? starts.length : 1);

/** As many of these pairs as give each start the same number. Too few for one each are left as they are. */
export const evenPairs = (pairs: number, starts: number): number => (pairs < starts ? pairs : pairs - (pairs % starts));

/** What a record needs beside its rules and its moves. */
export const setupSchema = z.object({
  loadouts: z.array(z.unknown()).min(1).max(MAX_SEATS).optional(),
  start: startSchema.optional(),
  /** Of a game that rolls its own dice. */
  seed: z.number().optional(),
});
export type GameSetup = z.output<typeof setupSchema>;
