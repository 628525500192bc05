import { movesOf, type State } from "../contract/state.js";
import { after, chancesOf } from "./evaluation.js";

/** Chance moves in a row are taken together while they can go so many ways, which is enough for three dice. */
const MOST_WAYS = 256;

export const isChance = (state: State): boolean => !state.outcome && state.toMove === "chance";

/** Where chance may lead from here, and how likely each is. After a long run of luck, chance may be to move still. */
export function outcomesOf(state: State, waysSoFar = 1): { next: State; chance: number }[] {
  const moves = movesOf(state);
  const ways = waysSoFar * Math.max(2, moves.length);
  return chancesOf(state, moves.length).flatMap((chance, i) => {
    if (chance === 0) return [];
    const next = after(state, moves[i]);
    if (!isChance(next) || ways * movesOf(next).length > MOST_WAYS) return { next, chance };
    return outcomesOf(next, ways).map((each) => ({ next: each.next, chance: chance * each.chance }));
  });
}
