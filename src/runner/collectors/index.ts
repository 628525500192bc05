import { z } from "zod";
import type { Observer } from "../../match/game-run.js";
import type { Match } from "../../match/referee.js";
import { mapValues, member } from "../../util/json.js";
import type { Pairs } from "../pairs.js";
import { EMPTY_TALLY, type Tally } from "../tally/tally.js";
import { ban } from "./ban.js";
import { byPair } from "./by-pair.js";
import type { Collector, CollectorKind } from "./collector.js";
import { early } from "./early.js";
import { examples } from "./examples.js";
import { gamesCsv } from "./games-csv.js";
import { ledgers } from "./ledgers.js";
import { offers } from "./offers.js";
import { records } from "./records.js";
import { Results } from "./results.js";
import { starts } from "./starts.js";
import { timeline } from "./timeline.js";

/** In the order in which they see a game: later ones read what earlier ones have put on the card. */
const KINDS = { early, examples, byPair, ledgers, offers, ban, records, starts, timeline, gamesCsv };

/** What a job wants kept beyond the results, each with its options. */
export type Collect = { readonly [Name in keyof typeof KINDS]?: z.output<(typeof KINDS)[Name]["options"]> } & {
  /** No series but `moves` and `margin`. For a job of a few games, the others cost as much as playing. */
  readonly brief?: boolean;
};

const kinds: Record<string, CollectorKind<unknown>> = KINDS;

export const collectSchema = z.strictObject({
  ...mapValues(kinds, ({ options }) => options.optional()),
  brief: z.boolean().optional(),
}) as z.ZodType<Collect>;

export function collectorsFor(collect: Collect, pairs: Pairs, match: Match): Collector[] {
  const asked = Object.entries(kinds).filter(([name]) => member(collect, name));
  return [
    new Results(match, pairs, collect.brief),
    ...asked.map(([name, kind]) => kind.create(member(collect, name), pairs, match)),
  ];
}

/** Nothing if none of them looks at moves, which then cost no call. */
export function observerOf(collectors: readonly Collector[]): Observer | undefined {
  const watching = collectors.filter(({ turn, move }) => turn ?? move);
  if (watching.length === 0) return undefined;
  return {
    turn: (state, turns) => watching.forEach((collector) => collector.turn?.(state, turns)),
    move: (state, move, turns) => watching.forEach((collector) => collector.move?.(state, move, turns)),
  };
}

export function gather(collectors: readonly Collector[]): { tally: Tally; files: Record<string, Uint8Array> } {
  let tally = EMPTY_TALLY;
  const files = {};
  for (const part of collectors.map((collector) => collector.finish())) {
    tally = { ...tally, ...part.tally, series: { ...tally.series, ...part.tally?.series } };
    Object.assign(files, part.files);
  }
  return { tally, files };
}
