import { type Climb, climb, costOfRace, distinct, MOST_CANDIDATES, type Objective, type Played } from "./climb.js";
import type { Evaluator } from "./evaluator.js";

export interface Evolution<T> extends Objective<T> {
  /** With one small random change. */
  mutate(parent: T): T;
  /** Further candidates, which it takes up to this many games to find. */
  explore?(leader: T, games: number): Promise<T[]>;
  /** Called after each generation. It returns true to end the search. */
  onLeader(leader: Played<T>): boolean;
}

/** Early gains are large and show in few games. The last generation plays this many times as much as the first. */
const GROWTH = 4;
const LEAST_PAIRS = 10;

/** A climb by random changes, which spreads its budget over about so many generations. */
export async function evolve<T>(
  evaluator: Evaluator,
  search: Evolution<T>,
  starts: readonly T[],
  budget: number,
  generations: number,
): Promise<T> {
  const { rng } = evaluator;
  const jobs = search.jobs(starts[0]).length;
  // A small budget is better spent on more generations of a few candidates.
  const size = Math.max(4, Math.min(MOST_CANDIDATES, Math.floor(Math.sqrt(budget / jobs) / 5)));
  const cost = jobs * costOfRace(size) * (search.explore ? 1.25 : 1);
  const steps: Climb<T> = {
    ...search,
    pairs(_, left) {
      const planned = ((budget / generations / cost) * GROWTH ** (1 - left / budget) * Math.log(GROWTH)) / (GROWTH - 1);
      // Exploring finds lines whose games repeat, so one pair is enough for them.
      const wanted = Math.max(planned, search.explore ? 1 : Math.min(LEAST_PAIRS, budget / cost));
      const pairs = Math.min(Math.max(1, Math.round(wanted)), Math.floor(left / cost));
      return pairs >= Math.max(1, wanted / 2) ? pairs : 0;
    },
    async candidates(finalists, pairs) {
      const parents = finalists.map(({ candidate }) => candidate);
      const explored = (await search.explore?.(parents[0], (pairs * cost) / 5)) ?? [];
      let all = distinct([...parents, ...explored]).slice(0, size);
      for (let tries = 0; all.length < size && tries < 4 * size; tries++)
        all = distinct([...all, search.mutate(parents[rng.next() < 0.6 ? 0 : rng.int(parents.length)])]);
      return all;
    },
  };
  const unplayed = distinct(starts).map((candidate) => ({ candidate, tallies: [], value: 0 }));
  let best = starts[0];
  for await (const leader of climb(evaluator, steps, unplayed, budget)) {
    best = leader.candidate;
    if (search.onLeader(leader)) break;
  }
  return best;
}
