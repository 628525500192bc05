import type { Weights } from "../../contract/state.js";
import { completing, countMills, countPoints, countSlides, neighboursOf, type Points } from "./board.js";

/** What each feature of a position is worth. docs/mill.md defines them. */
export const MILL_WEIGHTS = { stones: 10, mills: 1, openTwos: 2, doubleMills: 4, blocked: 0.5, mobility: 1 };

/** What one side's position is worth. `spare` counts stones in hand and removals that are due. */
export const worthOf = (stones: Points, free: Points, spare: number, weights: Weights): number => {
  const closing = completing(stones);
  const inMills = closing & stones;
  let worth =
    weights.stones * (countPoints(stones) + spare) +
    weights.openTwos * countPoints(closing & free) +
    weights.mobility * countSlides(stones, free) -
    weights.blocked * countPoints(stones & ~neighboursOf(free));
  if (inMills !== 0)
    worth +=
      weights.mills * countMills(stones) + weights.doubleMills * countPoints(closing & free & neighboursOf(inMills));
  return worth;
};
