import type { Job } from "../../runner/job.js";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../../runner/tally/tally.js";
import { race, type Round } from "../../stats/race.js";
import type { Evaluator } from "./evaluator.js";

/** How candidates are evaluated. */
export interface Objective<T> {
  /** With their pairs still to be set. All candidates have equally many. */
  readonly jobs: (candidate: T) => Job[];
  /** Higher is better. */
  value(tallies: readonly Tally[], candidate: T): number;
}

/** A candidate with a tally for each of its jobs. One that hasn't played yet has none. */
export interface Played<T> {
  readonly candidate: T;
  readonly tallies: readonly Tally[];
  readonly value: number;
}

export interface Climb<T> extends Objective<T> {
  /** For the first round of the next race. With 0, the climb ends. */
  pairs(leader: Played<T>, gamesLeft: number): number;
  /** Those of the next race, the leader first. */
  candidates(finalists: readonly Played<T>[], pairs: number): Promise<T[]>;
}

export const MOST_CANDIDATES = 24;
const FINALISTS = 3;

const roundsOf = (size: number, pairs: number): Round[] => [
  { size, pairs },
  { size: Math.min(size, Math.max(FINALISTS, Math.ceil(size / 3))), pairs: 2 * pairs },
  { size: Math.min(size, FINALISTS), pairs: 6 * pairs },
];

/** The games of a race of so many candidates, for each job and each pair of its first round. */
export const costOfRace = (size: number): number =>
  2 * roundsOf(size, 1).reduce((sum, round) => sum + round.size * round.pairs, 0);

export const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

const merged = (rounds: readonly Tally[][]): Tally[] =>
  rounds[0].map((_, job) => rounds.reduce((sum, tallies) => mergeTallies(sum, tallies[job]), EMPTY_TALLY));

/** Hill climbing within a budget: the finalists of each race give the candidates of the next. Yields each winner. */
export async function* climb<T>(
  evaluator: Evaluator,
  search: Climb<T>,
  starts: readonly Played<T>[],
  budget: number,
): AsyncGenerator<Played<T>> {
  const { session } = evaluator;
  const end = session.played + budget;
  const jobs = search.jobs(starts[0].candidate).length;
  let finalists = starts;
  for (;;) {
    const pairs = search.pairs(finalists[0], end - session.played);
    if (pairs === 0) return;
    const candidates = await search.candidates(finalists, pairs);
    if (candidates.length === 0 || pairs * jobs * costOfRace(candidates.length) > end - session.played) return;
    const raced = await race<T, Tally[]>(candidates, roundsOf(candidates.length, pairs), {
      play: (left, count) => evaluator.play(left.map(search.jobs), count),
      value: (results, candidate) => search.value(merged(results), candidate),
    });
    finalists = raced.map(({ candidate, results, value }) => ({ candidate, tallies: merged(results), value }));
    yield finalists[0];
  }
}
