import { BatchSizer } from "../runner/batch-sizer.js";
import { collecting, type Executor, type Job, type JobResult, tracing } from "../runner/job.js";
import { playInOrder } from "../runner/schedule.js";
import { EMPTY_TALLY, gamesOf, mergeTallies, type Tally } from "../runner/tally/tally.js";
import type { Transcript } from "../runner/transcript.js";
import type { Journal } from "../store/journal.js";
import { Cautions } from "./cautions.js";
import { GameFault } from "./game-fault.js";
import type { Progress } from "./options.js";

/** The one way in which a study gets games played, wherever they run and whether or not they were played before. */
export class Session {
  played = 0;
  /** For the progress of a search. */
  best: string | undefined;
  private total = 0;
  readonly cautions = new Cautions();
  private readonly sizer = new BatchSizer();
  /** For each variant that goes by the margin, the game's points. */
  private readonly stakes = new Map<string, string>();

  constructor(
    private readonly executor: Executor,
    /** The output folder, if there is one. */
    readonly out?: string,
    private readonly journal?: Journal,
    private readonly signal?: AbortSignal,
    private readonly onProgress?: (progress: Progress) => void,
  ) {}

  /** Says how many games are still to come. */
  expect(games: number): void {
    this.total = this.played + games;
  }

  /** Says what is done after the last game, where that takes a while. */
  finishing(work: string): void {
    this.onProgress?.({ played: this.played, total: this.played, finishing: work });
  }

  /** From now on, the tallies of these variants are marked as going by the lead in these points. */
  goByMargin(points: string, variants: readonly { readonly name: string }[]): void {
    for (const { name } of variants) this.stakes.set(name, points);
  }

  /** Yields each job's tally, in order. Jobs are read ahead, so they must not depend on these tallies. */
  async *play(jobs: Iterable<Job>): AsyncGenerator<Tally, void> {
    const queue = this.asked(jobs);
    for (let next = queue.next(); !next.done; next = queue.next()) {
      this.signal?.throwIfAborted();
      const { tally = EMPTY_TALLY, isFinished = false } = (await this.journal?.recall(next.value)) ?? {};
      if (!isFinished) return yield* this.playOn(next.value, tally, { [Symbol.iterator]: () => queue });
      this.played += gamesOf(tally);
      this.cautions.see(next.value, tally);
      yield this.marked(next.value, tally);
    }
  }

  /** What dealt types do is added up as the games go by, so only those jobs need to know the measure. */
  private *asked(jobs: Iterable<Job>): Generator<Job, void> {
    for (const job of jobs) {
      const deals = this.stakes.has(job.variant) && job.collect?.deals;
      yield deals ? collecting(job, { deals: { ...deals, ofMargin: true } }) : job;
    }
  }

  private marked({ variant }: Job, tally: Tally): Tally {
    const stakes = this.stakes.get(variant);
    return stakes === undefined || gamesOf(tally) === 0 ? tally : { ...tally, stakes };
  }

  /** Plays the rest of a job whose first games are `begun`, and then the later jobs. */
  private async *playOn(first: Job, begun: Tally, later: Iterable<Job>): AsyncGenerator<Tally, void> {
    function* remaining(): Generator<Job> {
      yield { ...first, from: first.from + gamesOf(begun) / 2 };
      yield* later;
    }
    let tally = begun;
    this.count(begun);
    for await (const { batch, result, endsJob } of playInOrder(this.executor, remaining(), this.sizer, this.signal)) {
      if (result.fault) throw new GameFault(batch, result.fault);
      tally = mergeTallies(tally, result.tally);
      const jobSoFar = { ...batch, from: batch.to - gamesOf(tally) / 2 };
      await this.journal?.add(jobSoFar, { ...result, tally }, endsJob);
      this.count(result.tally);
      if (!endsJob) continue;
      this.cautions.see(jobSoFar, tally);
      yield this.marked(batch, tally);
      tally = EMPTY_TALLY;
    }
  }

  async playAll(jobs: readonly Job[]): Promise<Tally[]> {
    const tallies: Tally[] = [];
    for await (const tally of this.play(jobs)) tallies.push(tally);
    return tallies;
  }

  /** Plays games that are neither counted nor kept in the journal. Nothing if one of them fails. */
  async tryOut(job: Job): Promise<Tally | undefined> {
    let tally = EMPTY_TALLY;
    for await (const { result } of playInOrder(this.executor, [job], this.sizer, this.signal)) {
      if (result.fault) return undefined;
      tally = mergeTallies(tally, result.tally);
    }
    return tally;
  }

  /** Plays single games again, with every step written down. They aren't counted. */
  async trace(games: readonly { job: Job; index: number; run?: number }[]): Promise<Transcript[]> {
    const jobs = games.map(({ job, index, run }) => tracing(job, index, run));
    return (await this.examine(jobs)).map(({ fault, transcript }, i) => {
      if (fault) throw new GameFault(jobs[i], fault);
      return transcript as Transcript;
    });
  }

  /** Those that any study would deserve for the games played here. */
  warnings(): Promise<string[]> {
    return this.cautions.warnings((jobs) => this.examine(jobs));
  }

  private async examine(jobs: readonly Job[]): Promise<JobResult[]> {
    const results: JobResult[] = [];
    for await (const { result } of playInOrder(this.executor, jobs, this.sizer, this.signal)) results.push(result);
    return results;
  }

  private count(tally: Tally): void {
    this.played += gamesOf(tally);
    const { played, best } = this;
    this.onProgress?.({ played, total: Math.max(this.total, played), ...(best && { best }) });
  }
}
