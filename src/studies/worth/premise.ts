// A game that ignores its decks makes every type look fair. So a few games are played again, with one seat's deck changed.
import { isDeepStrictEqual } from "node:util";
import { allSeats } from "../../contract/seats.js";
import { type Doubt, unfit } from "../../engine/evidence.js";
import type { Job } from "../../runner/job.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import type { Effect } from "../../stats/dealt-effects.js";
import { counted, listOf } from "../../util/text.js";
import type { DealtTable } from "./table.js";

const MOST_PAIRS = 100;
/** Of a budget. */
const MOST_SHARE = 0.1;
/** Luck never puts a worth so many errors from 0. */
const BEYOND_LUCK = 5;

/** The decks of Lanes are our own work, and need no such check. */
export const countProbes = ({ hasArmies, seats }: DealtTable): number => (hasArmies ? 0 : 2 + seats);

/** For each probe. */
export const probePairs = (table: DealtTable, budget: number): number =>
  Math.max(1, Math.min(MOST_PAIRS, Math.floor((MOST_SHARE * budget) / 2 / (countProbes(table) || 1))));

/** The games of a job with dealt decks twice, and then once for each seat with another deck there. */
export function probesOf(job: Job, table: DealtTable): Job[] {
  const seats = allSeats(table.seats);
  return [-1, -1, ...seats]
    .slice(0, countProbes(table))
    .map((changed) => ({
      ...job,
      spec: { ...job.spec, deals: seats.map((seat) => Number(seat === changed)) },
      collect: { ...job.collect, brief: false },
    }));
}

const courseOf = ({ pairs, groups, series, endings }: Tally): unknown => [pairs, groups, series, endings];

/** Nothing if the probes show that each seat's deck counts, or the worths leave no doubt that decks do. */
export function doubtAboutDecks(probes: readonly Tally[], worths: readonly Effect[]): Doubt | undefined {
  if (probes.length === 0 || worths.some(({ value, variance }) => value ** 2 > BEYOND_LUCK ** 2 * variance))
    return undefined;
  const [first, again, ...changed] = probes;
  const isAlike = (tally: Tally): boolean => isDeepStrictEqual(courseOf(first), courseOf(tally));
  const games = counted(gamesOf(first), "game");
  if (!isAlike(again)) {
    const evidence = `The same ${games} went otherwise the second time, and no type is clearly worth more than another.`;
    const cure = 'Let the game draw all its luck from "seed" or "rng", and its units from "decks".';
    return { ...unfit("we can't tell whether the game uses its decks", evidence, cure), final: false };
  }
  const ignored = changed.flatMap((tally, seat) => (isAlike(tally) ? String(seat + 1) : []));
  if (ignored.length === 0) return undefined;
  const isAll = ignored.length === changed.length;
  return {
    ...unfit(
      isAll ? "the decks make no difference to the game" : `the deck of seat ${ignored[0]} makes no difference`,
      `With another deck${isAll ? "" : ` in seat ${listOf(ignored, "or")}`}, ${games} went exactly as before.`,
      'Let the game give each seat only the types in its list of "decks". If it does, the types don\'t differ in anything that it uses.',
    ),
    final: isAll && gamesOf(first) >= 2 * MOST_PAIRS,
  };
}
