import type { Seat } from "../../contract/state.js";
import { type Estimate, meanOfPairs, rateOfSpread, Z95 } from "../../stats/intervals.js";

/** A first place can be shared among up to eight, in whole numbers of these parts. */
export const PLACE_PARTS = 840;

/**
 * Sums over pairs, each of its two games together, and of their squares. They are of the agent's share of the first
 * place, of its place, and then of each seat's share of the first place.
 */
export interface Places {
  readonly sums: readonly number[];
  readonly squares: readonly number[];
  /** Whether the outcomes have scores. A game that is played alone then has no winner. */
  readonly hasScores: boolean;
}

const FIRST = 0;
const PLACE = 1;
const BY_SEAT = 2;

/** A tally without places is of two seats. */
export const seatsIn = ({ places }: { readonly places?: Places }): number =>
  places ? places.sums.length - BY_SEAT : 2;

export function mergePlaces(a: Places, b: Places): Places {
  const added = (key: "sums" | "squares"): number[] => a[key].map((sum, i) => sum + b[key][i]);
  return { sums: added("sums"), squares: added("squares"), hasScores: a.hasScores || b.hasScores };
}

/** The mean for one game, and the squared deviations of the pairs' means. */
function momentsOf({ sums, squares }: Places, at: number, pairs: number): [mean: number, spread: number] {
  const scale = 2 * PLACE_PARTS;
  return [sums[at] / pairs / scale, Math.max(0, squares[at] - sums[at] ** 2 / pairs) / scale ** 2];
}

/** Of the agent, or else of whoever sat in that seat. */
export const firstPlaceRate = (places: Places, pairs: number, z = Z95, seat?: Seat): Estimate =>
  rateOfSpread(...momentsOf(places, seat === undefined ? FIRST : BY_SEAT + seat, pairs), pairs, z);

export const meanPlace = (places: Places, pairs: number, z = Z95): Estimate =>
  meanOfPairs(...momentsOf(places, PLACE, pairs), pairs, (seatsIn({ places }) - 1) / 2 || 1, z);
