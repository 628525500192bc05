import { setMaxListeners } from "node:events";
import type { Executor, Job, JobResult } from "./job.js";
import { EMPTY_TALLY } from "./tally.js";

/** Bounds the memory that a batch's rows and records take. */
const MOST_PAIRS = 8192;
const MOST_RECORDED_PAIRS = 1024;

export interface Played {
  readonly batch: Job;
  readonly result: JobResult;
  readonly endsJob: boolean;
}

/** Learns how long pairs take, so that batches are neither slow to finish nor too small to be worth sending. */
export class Pace {
  private readonly known = new Map<string, { secondsPerPair: number; trusted: number }>();

  /** Agents of the same types play at much the same speed, unless their search budgets differ. */
  private static kindOf({ setup }: Job): string {
    return setup.agents
      .map(({ type, iterations, depth, nodes, samples }) => [type, iterations, depth, nodes, samples].join())
      .join();
  }

  learn(batch: Job, seconds: number): void {
    const pairs = batch.to - batch.from;
    const kind = Pace.kindOf(batch);
    // A few pairs, on code that isn't warm yet, say little about thousands.
    const trusted = Math.max(16 * pairs, this.known.get(kind)?.trusted ?? 0);
    const before = this.known.get(kind)?.secondsPerPair ?? Infinity;
    // A sliver at the end of a job is mostly overhead, and may only show that pairs are quicker than thought.
    const isSliver = seconds < 0.005 && seconds / pairs > before;
    this.known.set(kind, { secondsPerPair: isSliver ? before : seconds / pairs, trusted });
  }

  pairsFor(job: Job, seconds: number): number {
    const { secondsPerPair = Infinity, trusted = 1 } = this.known.get(Pace.kindOf(job)) ?? {};
    return Math.max(
      1,
      Math.min(Math.floor(seconds / secondsPerPair), trusted, job.records ? MOST_RECORDED_PAIRS : MOST_PAIRS),
    );
  }
}

function* batchesOf(jobs: Iterable<Job>, pairsFor: (job: Job) => number): Generator<Omit<Played, "result">> {
  for (const job of jobs) {
    let { from } = job;
    do {
      const to = Math.min(job.to, from + pairsFor(job));
      yield { batch: { ...job, from, to }, endsJob: to === job.to };
      from = to;
    } while (from < job.to);
  }
}

/**
 * Plays jobs in batches, several at a time, and yields them in order whatever finished first. Only a window
 * of batches is ever under way, so `jobs` may be endless; leaving the loop withdraws the rest.
 */
export async function* playInOrder(
  executor: Executor,
  jobs: Iterable<Job>,
  pace: Pace,
  signal?: AbortSignal,
): AsyncGenerator<Played> {
  const withdraw = new AbortController();
  setMaxListeners(0, withdraw.signal);
  const batches = batchesOf(jobs, (job) => pace.pairsFor(job, executor.batchSeconds));
  const underWay: Promise<Played>[] = [];
  const play = async ({ batch, endsJob }: Omit<Played, "result">): Promise<Played> => {
    if (batch.from === batch.to) return { batch, endsJob, result: { tally: EMPTY_TALLY, seconds: 0 } };
    const result = await executor.play(batch, withdraw.signal);
    if (!result.fault && !batch.trace && !withdraw.signal.aborted) pace.learn(batch, result.seconds);
    return { batch, endsJob, result };
  };
  try {
    for (;;) {
      signal?.throwIfAborted();
      for (let next; underWay.length < executor.window && !(next = batches.next()).done;) {
        const playing = play(next.value);
        // A failure is reported in its turn.
        playing.catch(() => undefined);
        underWay.push(playing);
      }
      const oldest = underWay.shift();
      if (!oldest) return;
      yield await unlessAborted(oldest, signal);
    }
  } finally {
    withdraw.abort();
  }
}

export function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
