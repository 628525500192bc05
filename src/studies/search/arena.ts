import { Stream } from "../../contract/rng.js";
import { Session } from "../../engine/session.js";
import { countStarts, evenPairs, FIRST_SEARCH_PAIR } from "../../match/start.js";
import { collecting, type Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { type Tally, gamesOf } from "../../runner/tally/tally.js";
import { middleOf } from "../../stats/histogram.js";
import { type Estimate, complement } from "../../stats/intervals.js";
import { totalOf, describe } from "../../stats/series.js";

/** A search's own luck, apart from that of any game. */
export const SEARCH_STREAM = 255;

/** The seat of the agent that a search is about. Where seats are swapped, it counts as 1. */
export type Place = 1 | 2;

export const opposite = (place: Place, swapSeats: boolean): Place => (swapSeats || place === 2 ? 1 : 2);

export const scoreIn = (tally: Tally, place: Place): Estimate =>
  place === 1 ? rateOf(tally, "score") : complement(rateOf(tally, "score"));

/** Where a search plays. Candidates that are compared get the same luck, and no luck is used twice. */
export class Arena {
  readonly rng: Stream;
  private nextPair = FIRST_SEARCH_PAIR;
  /** A margin that makes a clear win, by the first games that it saw. */
  private clearMargin: number | undefined;

  constructor(
    readonly session: Session,
    seed: number,
  ) {
    this.rng = new Stream(seed, 0, SEARCH_STREAM);
  }

  /** Pairs that nothing has played yet. */
  fresh(pairs: number): Pick<Job, "from" | "to"> {
    return { from: this.nextPair, to: (this.nextPair += pairs) };
  }

  /** The brief tallies of each candidate's matchups, all on the same fresh pairs. */
  async play(field: readonly (readonly Job[])[], pairs: number): Promise<Tally[][]> {
    const jobs = field.flat();
    const luck = this.fresh(evenPairs(pairs, countStarts(jobs.at(0)?.spec.starts)));
    const tallies = await this.session.playAll(jobs.map((job) => collecting({ ...job, ...luck }, { brief: true })));
    return field.map(({ length }) => tallies.splice(0, length));
  }

  /** The score, softened by how clearly games were won or lost. It is less noisy, and still leads on where all are lost. */
  promise(tally: Tally, place: Place): number {
    const score = rateOf(tally, "score").value;
    const games = gamesOf(tally);
    const { margin, moves } = tally.series;
    let soft = score;
    if (margin) {
      const scale = (this.clearMargin ??= 1000 * describe(margin, games).sd || 1000) / 5;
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
    return place === 1 ? mixed : 1 - mixed;
  }
}
