import { movesOf, type State, after } from "../contract/state.js";

/** Chance moves in a row are taken together while they can go so many ways, which is enough for three dice. */
const MOST_WAYS = 256;

export const isChance = (state: State): boolean => !state.outcome && state.toMove === "chance";

/** Where chance may lead from here, and how likely each is. After a long run of luck, chance may be to move still. */
export function outcomesOf(state: State, waysSoFar = 1): { next: State; chance: number }[] {
  const moves = movesOf(state);
  const ways = waysSoFar * Math.max(2, moves.length);
  const weights = state.chanceWeights?.() ?? moves.map(() => 1);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.flatMap((weight, i) => {
    const chance = weight / total;
    if (chance === 0) return [];
    const next = after(state, moves[i]);
    if (!isChance(next) || ways * movesOf(next).length > MOST_WAYS) return { next, chance };
    return outcomesOf(next, ways).map((each) => ({ next: each.next, chance: chance * each.chance }));
  });
}
