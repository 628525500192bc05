// How the first places fall to three seats or more, for `run` and `balance` alike.
import { allSeats } from "../contract/seats.js";
import type { Seat } from "../contract/state.js";
import { scoreInWords, scoreWithInterval } from "../output/words.js";
import { firstPlacesOf } from "../runner/tally/figures.js";
import { seatsIn } from "../runner/tally/places.js";
import { gamesOf, type Tally } from "../runner/tally/tally.js";
import { type Estimate, placeOf } from "../stats/intervals.js";
import { zFor } from "../stats/significance.js";
import { listOf } from "../util/text.js";
import { type Doubt, gamesToClear, gapsTo, unfit } from "./evidence.js";

/** One seat's share of the first places. */
export interface Share extends Estimate {
  readonly seat: Seat;
  /** Than its even share. */
  readonly isAbove: boolean;
  /** Against the limits. */
  readonly lies: ReturnType<typeof placeOf>;
}

export interface JudgedShares {
  /** Their intervals hold together. */
  readonly shares: readonly Share[];
  /** Whether all are surely within the limits. */
  readonly isFair: boolean;
  /** The seat to name, of those that are surely beyond the limits, of those that seem so, and of those that are surely not even. */
  readonly unfair?: Share;
  readonly suspect?: Share;
  readonly clear?: Share;
  /** To tell whether they are fair. */
  readonly gamesNeeded: number;
  /** To show that they are fair, or else that one isn't even. Intervals that reach halfway to the limits do either. */
  readonly gamesToSettle: number;
}

/** The highest if it has an edge, which explains why others are behind; else the lowest. */
function foremost(shares: readonly Share[]): Share | undefined {
  const ranked = shares.toSorted((a, b) => b.value - a.value);
  return ranked.at(ranked[0]?.isAbove ? 0 : -1);
}

/** A seat may be off by `part` of its even share. The intervals hold for so many `matchups` at once. */
export function judgeShares(tally: Tally, part: number, matchups = 1): JudgedShares {
  const seats = seatsIn(tally);
  const even = 1 / seats;
  const [min, max] = [even * (1 - part), even * (1 + part)];
  const z = zFor(0.05 / seats / matchups);
  const shares = allSeats(seats).map((seat): Share => {
    const share = firstPlacesOf(tally, z, seat);
    return { ...share, seat, isAbove: share.value > even, lies: placeOf(share, min, max) };
  });
  const isUneven = (share: Share): boolean => placeOf(share, even, even) === "outside";
  const beyond = shares.filter(({ value }) => value < min || value > max);
  const gamesFor = (some: readonly Share[]): number =>
    gamesToClear(
      some.flatMap((share) => gapsTo(share, [min, max], z)),
      gamesOf(tally),
    );
  const suspect = foremost(beyond.filter(isUneven));
  return {
    shares,
    isFair: shares.every(({ lies }) => lies === "within"),
    unfair: foremost(shares.filter(({ lies }) => lies === "outside")),
    suspect,
    clear: foremost(shares.filter(isUneven)),
    // One seat is enough to make them unfair, but it takes all to make them fair.
    gamesNeeded: gamesFor(suspect ? [suspect] : shares),
    gamesToSettle: gamesOf(tally) * (Math.max(...shares.map(({ low, high }) => high - low)) / (even * part)) ** 2,
  };
}

/** The end of a sentence, and one more. */
export const sharesInWords = (shares: readonly Share[]): string =>
  `seats 1 to ${shares.length} come first in ${listOf(shares.map(scoreWithInterval))}. An even share is ${scoreInWords(1 / shares.length)}, and the intervals hold together.`;

/** A seat can come first as often as any other, and still pay for them all. */
export function doubtAboutStakes(tally: Tally): Doubt | undefined {
  if (tally.stakes === undefined) return undefined;
  return unfit(
    "with three seats or more they are only compared by first places, and these games go by the margin",
    `Only as a hint, ${sharesInWords(judgeShares(tally, 0).shares)}`,
    'To judge the seats by first places, set "judgeBy" to "wins".',
  );
}
