import { setMaxListeners } from "node:events";
import type { BatchSizer } from "./batch-sizer.js";
import type { Executor, Job, JobResult } from "./job.js";
import { EMPTY_TALLY } from "./tally/tally.js";

export interface Played {
  readonly batch: Job;
  readonly result: JobResult;
  readonly endsJob: boolean;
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
  sizer: BatchSizer,
  signal?: AbortSignal,
): AsyncGenerator<Played> {
  const withdraw = new AbortController();
  setMaxListeners(0, withdraw.signal);
  const batches = batchesOf(jobs, (job) => sizer.pairsFor(job, executor.batchSeconds));
  const underWay: Promise<Played>[] = [];
  const play = async ({ batch, endsJob }: Omit<Played, "result">): Promise<Played> => {
    if (batch.from === batch.to) return { batch, endsJob, result: { tally: EMPTY_TALLY, seconds: 0 } };
    const result = await executor.play(batch, withdraw.signal);
    if (!result.fault && !batch.errand && !withdraw.signal.aborted) sizer.learn(batch, result);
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

function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
