import { Stream } from "../../contract/rng.js";
import type { Seat } from "../../contract/state.js";
import type { Session } from "../../engine/session.js";
import { countStarts, evenPairs, FIRST_SEARCH_PAIR } from "../../match/start.js";
import { collecting, type Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { judgedBy, type Measure } from "../../runner/tally/measure.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { middleOf } from "../../stats/histogram.js";
import { Z95 } from "../../stats/intervals.js";
import { describe, totalOf } from "../../stats/series.js";

/** A search's own luck, apart from that of any game. */
export const SEARCH_STREAM = 255;

/** Plays the games of a search. Candidates that are compared get the same luck, and no luck is used twice. */
export class Evaluator {
  readonly rng: Stream;
  private nextPair = FIRST_SEARCH_PAIR;
  /** The margin of a clear win. It is taken from the first games, and then fixed so that values can be compared. */
  private clearMargin: number | undefined;
  /** Where the search goes by the margin. Its spread is fixed in the same way. */
  private measure: Measure | undefined;

  constructor(
    readonly session: Session,
    seed: number,
  ) {
    this.rng = new Stream(seed, 0, SEARCH_STREAM);
  }

  /** Pairs that nothing has played yet. */
  fresh(pairs: number): Pick<Job, "from" | "to"> {
    const from = this.nextPair;
    this.nextPair += pairs;
    return { from, to: this.nextPair };
  }

  /** The brief tallies of each candidate's jobs, all on the same fresh pairs. */
  async play(jobsOfEach: readonly (readonly Job[])[], pairs: number): Promise<Tally[][]> {
    const jobs = jobsOfEach.flat();
    const luck = this.fresh(evenPairs(pairs, countStarts(jobs.at(0)?.spec.starts)));
    const tallies = await this.session.playAll(jobs.map((job) => collecting({ ...job, ...luck }, { brief: true })));
    if (tallies.some(({ stakes }) => stakes !== undefined)) this.measure ??= judgedBy(tallies);
    return jobsOfEach.map(({ length }) => tallies.splice(0, length));
  }

  /** The same, for one list of jobs. */
  async playAll(jobs: readonly Job[], pairs: number): Promise<Tally[]> {
    return (await this.play([jobs], pairs))[0];
  }

  /** The score, smoothed by how clearly games were won or lost. It is less noisy, and tells apart candidates that always lose. */
  smoothScore(tally: Tally, seat: Seat): number {
    // A lead counts in proportion, so that the higher one is better however far ahead it is.
    if (this.measure && tally.stakes !== undefined)
      return 0.5 + this.measure.slope * this.measure.of(tally, Z95, seat).value;
    const score = rateOf(tally, "score").value;
    const games = gamesOf(tally);
    const { margin, moves } = tally.series;
    let soft = score;
    if (margin) {
      this.clearMargin ??= 1000 * describe(margin, games).sd || 1000;
      const scale = this.clearMargin / 5;
      const { histogram } = margin;
      soft =
        histogram.entries.reduce((sum, count, i) => sum + count / (1 + Math.exp(-middleOf(histogram, i) / scale)), 0) /
        games;
    } else {
      // To lose later, or to win sooner, is a step in the right direction.
      const length = totalOf(moves) / games;
      soft += (0.02 * (1 - 2 * score) * length) / (length + 50);
    }
    const mixed = (score + 2 * soft) / 3;
    return seat === 0 ? mixed : 1 - mixed;
  }
}
