import { setMaxListeners } from "node:events";
import type { BatchSizer } from "./batch-sizer.js";
import type { Executor, Job, JobResult } from "./job.js";
import { EMPTY_TALLY } from "./tally/tally.js";

export interface Played {
  readonly batch: Job;
  readonly result: JobResult;
  readonly endsJob: boolean;
}

type Planned = Omit<Played, "result">;

/** Small batches are sent to a thread together, until they take this long. A search has thousands, each of a few games. */
const PARCEL_SECONDS = 0.004;

function* batchesOf(jobs: Iterable<Job>, pairsFor: (job: Job) => number): Generator<Planned> {
  for (const job of jobs) {
    let { from } = job;
    do {
      // A transcript or an inspection couldn't be put together from parts.
      const to = job.examination ? job.to : Math.min(job.to, from + pairsFor(job));
      yield { batch: { ...job, from, to }, endsJob: to === job.to };
      from = to;
    } while (from < job.to);
  }
}

function* parcelsOf(batches: Iterable<Planned>, secondsFor: (batch: Job) => number): Generator<Planned[]> {
  const parcel: Planned[] = [];
  let seconds = 0;
  for (const planned of batches) {
    const more = secondsFor(planned.batch);
    if (parcel.length > 0 && more > PARCEL_SECONDS) yield parcel.splice(0);
    parcel.push(planned);
    seconds += more;
    if (seconds < PARCEL_SECONDS) continue;
    yield parcel.splice(0);
    seconds = 0;
  }
  if (parcel.length > 0) yield parcel;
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
  const parcels = parcelsOf(batches, (batch) =>
    executor.playTogether && !batch.examination && batch.from < batch.to ? sizer.secondsFor(batch) : Infinity,
  );
  const underWay: Promise<Played[]>[] = [];
  const play = async (parcel: readonly Planned[]): Promise<Played[]> => {
    const [first, ...others] = parcel.map(({ batch }) => batch);
    if (first.from === first.to) return [{ ...parcel[0], result: { tally: EMPTY_TALLY, seconds: 0 } }];
    const results =
      others.length > 0 && executor.playTogether
        ? await executor.playTogether([first, ...others], withdraw.signal)
        : [await executor.play(first, withdraw.signal)];
    return results.map((result, i) => {
      if (!result.fault && !first.examination && !withdraw.signal.aborted) sizer.learn(parcel[i].batch, result);
      return { ...parcel[i], result };
    });
  };
  try {
    for (;;) {
      signal?.throwIfAborted();
      for (let next; underWay.length < executor.window && !(next = parcels.next()).done;) {
        const playing = play(next.value);
        // A failure is reported in its turn.
        playing.catch(() => undefined);
        underWay.push(playing);
      }
      const oldest = underWay.shift();
      if (!oldest) return;
      yield* await unlessAborted(oldest, signal);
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
