import type { Seat } from "../../contract/state.js";
import { clamped, type Estimate, meanOfPairs, rateOfSpread, Z95 } from "../../stats/intervals.js";

/** A first place can be shared among up to eight, in whole numbers of these parts. */
export const PLACE_PARTS = 840;

/** The series of the scores of each contestant, in a game with one seat. */
export const OWN_SCORE = "own_score";
export const OPPONENT_SCORE = "opponent_own_score";

/** Where the figures stand in `Places.sums`. */
export const FIRST = 0;
const PLACE = 1;
const BY_SEAT = 2;

/**
 * Sums over pairs, each of its two games together, and of their squares. They are of the agent's share of the first
 * place, of its place, and then of each seat's share of the first place.
 */
export interface Places {
  readonly sums: readonly number[];
  readonly squares: readonly number[];
  /** Whether the outcomes have scores. A game that is played alone then has no winner. */
  readonly hasScores: boolean;
  /** Whether one agent has the only seat, and no opponent plays the same deals. */
  readonly isLone: boolean;
  /** For each seating of the cycle: its pairs, the agent's results in them, and its parts of the first place. */
  readonly bySeating: readonly (readonly number[])[];
  /** The games that the agent, its opponent and `others` forfeited, in whichever seat. */
  readonly forfeits: readonly number[];
}

interface Placed {
  readonly places?: Places;
}

/** A tally without places is of two seats. */
export const seatsIn = ({ places }: Placed): number => (places ? places.sums.length - BY_SEAT : 2);

/** Whether one of many seats wins and the rest are level, so that most games are draws between any two. */
export const hasOneWinnerOfMany = ({ places }: Placed): boolean => seatsIn({ places }) > 2 && !places?.hasScores;

export const isLone = ({ places }: Placed): boolean => places?.isLone ?? false;

/** A game that is played alone for a score is neither won nor lost. */
export const isScoredAlone = ({ places }: Placed): boolean => seatsIn({ places }) === 1 && places?.hasScores === true;

/** The column of summary.csv that says how well an agent does alone. */
export const measureAlone = (tally: Placed): string =>
  isScoredAlone(tally) ? `${OWN_SCORE}_mean` : "first_place_rate";

const added = (a: readonly number[], b: readonly number[]): number[] => a.map((sum, i) => sum + b[i]);

export function mergePlaces(a: Places, b: Places): Places {
  return {
    sums: added(a.sums, b.sums),
    squares: added(a.squares, b.squares),
    hasScores: a.hasScores || b.hasScores,
    isLone: a.isLone,
    bySeating: a.bySeating.map((sums, i) => added(sums, b.bySeating[i])),
    forfeits: added(a.forfeits, b.forfeits),
  };
}

type Sums = Pick<Places, "sums" | "squares">;

/** The mean for one game, and the squared deviations of the pairs' means. */
function momentsOf({ sums, squares }: Sums, at: number, pairs: number): [mean: number, spread: number] {
  const scale = 2 * PLACE_PARTS;
  return [sums[at] / pairs / scale, Math.max(0, squares[at] - sums[at] ** 2 / pairs) / scale ** 2];
}

/** Of the agent, or else of whoever sat in that seat. */
export const firstPlaceRate = (places: Sums, pairs: number, z = Z95, seat?: Seat): Estimate =>
  rateOfSpread(...momentsOf(places, seat === undefined ? FIRST : BY_SEAT + seat, pairs), pairs, z);

export function meanPlace(places: Places, pairs: number, z = Z95): Estimate {
  const seats = seatsIn({ places });
  const place = meanOfPairs(...momentsOf(places, PLACE, pairs), pairs, (seats - 1) / 2 || 1, z);
  return clamped(place, 1, seats);
}
