import type { Rng } from "../../contract/rng.js";

/** Every result that `decide` can have, by running it once for each way that its draws can go. */
export function everyDraw<T>(decide: (rng: Rng) => T): T[] {
  const results: T[] = [];
  const draws: { value: number; of: number }[] = [];
  do {
    let made = 0;
    const int = (n: number): number => (draws[made++] ??= { value: 0, of: n }).value;
    // A fraction only ever decides between two ways.
    const next = (): number => (int(2) === 0 ? 0 : 1 - Number.EPSILON);
    results.push(decide({ int, pick: (list) => list[int(list.length)], next }));
    while (draws.length > 0 && ++draws[draws.length - 1].value >= draws[draws.length - 1].of) draws.pop();
  } while (draws.length > 0);
  return results;
}
