import { evenPairs } from "../../match/start.js";

const FEWEST_PAIRS = 200;
const MOST_LOOKS = 5;

/** A point at which experiments are looked at, and may be dropped. */
export interface Look {
  readonly pairs: number;
  /** Its share of the 5% chance to be wrong. The last look has half, as the close questions end there. */
  readonly alpha: number;
}

/** Each has about twice the pairs of the one before, and weighs all starts alike. They are fixed, so no verdict depends on the workers. */
export function looksUpTo(mostPairs: number, starts = 1): Look[] {
  const early = Math.max(
    0,
    Math.min(MOST_LOOKS - 1, Math.floor(Math.log2(mostPairs / Math.max(FEWEST_PAIRS, starts)))),
  );
  return Array.from({ length: early + 1 }, (_, i) => ({
    pairs: evenPairs(Math.ceil(mostPairs / 2 ** (early - i)), starts),
    alpha: early === 0 ? 0.05 : i === early ? 0.025 : 0.025 / early,
  }));
}
