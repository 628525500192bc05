import type { Draws } from "../../games/lanes/agents/strategy.js";

/** Ends a way that has joined an earlier one. */
const JOINED = new Error("this way has been tried");

/**
 * Every result that one turn can have, by running `decide` once for each way that its draws can go. Of the ways that
 * reach the same place, only the first goes on: on a full board, step after step may draw a unit that can't move.
 */
export function everyDraw<T>(decide: (rng: Draws) => T): T[] {
  const results: T[] = [];
  const draws: { value: number; of: number }[] = [];
  const firstWays = new Map<string, string>();
  do {
    let made = 0;
    const int = (n: number): number => (draws[made++] ??= { value: 0, of: n }).value;
    // A fraction only ever decides between two ways.
    const next = (): number => (int(2) === 0 ? 0 : 1 - Number.EPSILON);
    const reach = (place: string): void => {
      const way = String(draws.slice(0, made).map(({ value }) => value));
      if (!firstWays.has(place)) firstWays.set(place, way);
      if (firstWays.get(place) !== way) throw JOINED;
    };
    try {
      results.push(decide({ int, pick: (list) => list[int(list.length)], next, reach }));
    } catch (error) {
      if (error !== JOINED) throw error;
    }
    while (draws.length > 0 && ++draws[draws.length - 1].value >= draws[draws.length - 1].of) draws.pop();
  } while (draws.length > 0);
  return results;
}
