import { availableParallelism } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { Piscina } from "piscina";
import { InputError, messageOf, RunError } from "../../contract/errors.js";
import { BEAT_CANCELLED, createHeartbeat, BEAT_THREAD } from "../../match/heartbeat.js";
import type { Plugin } from "../../plugins/inspect.js";
import { killChildren } from "../../plugins/process/children.js";
import { mapValues } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import type { Executor, Job, JobResult } from "../job.js";
import { THREAD_MB } from "./memory.js";
import { Watchdog } from "./watchdog.js";
import type { Task, Shutdown } from "./worker.js";

/** A process that hangs is noticed by its own thread, which can say more. And threads get this long to clean up. */
const GRACE_SECONDS = 3;

/** The threads asked for, or one for each core. */
export function threadCount(workers = Math.min(availableParallelism(), LIMITS.workers)): number {
  if (Number.isInteger(workers) && workers >= 1 && workers <= LIMITS.workers) return workers;
  throw new InputError(`--workers: expected a whole number from 1 to the limit of ${LIMITS.workers}, found ${workers}`);
}

/** Plays on worker threads of this machine. */
export class Pool implements Executor {
  readonly window: number;
  readonly batchSeconds = 0.05;
  private readonly piscina: Piscina<Task | Shutdown, JobResult[]>;
  private readonly watchdog = new Watchdog();
  private crash: unknown;
  private plugins: readonly Plugin[] = [];

  /** The first thread starts at once, and the others when there is work for them. */
  constructor(workers: number) {
    this.window = 3 * workers;
    this.piscina = new Piscina({
      filename: new URL("./thread.cjs", import.meta.url).href,
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      execArgv: [],
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_MB },
    });
    // An error between two batches, such as from a plug-in's timer, has no batch to fail.
    this.piscina.on("error", (error: unknown) => (this.crash ??= error));
  }

  /** Names modules and commands that it may use. It uses no others. */
  allow(plugins: Iterable<Plugin>): this {
    this.plugins = [...new Map([...this.plugins, ...plugins].map((plugin) => [plugin.hash, plugin])).values()];
    return this;
  }

  async play(job: Job, signal: AbortSignal): Promise<JobResult> {
    return (await this.run([job], signal))[0];
  }

  /** Only our own code shares a task. A user's may end its thread, and then it must be plain in which batch. */
  playTogether(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    return jobs.every(({ spec }) => Object.keys(spec.plugins).length === 0)
      ? this.run(jobs, signal)
      : this.apart(jobs, signal);
  }

  private apart(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    return Promise.all(jobs.map((job) => this.play(job, signal)));
  }

  private async run(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    const [job] = jobs;
    if (this.crash) throw new RunError(`a worker thread crashed: ${messageOf(this.crash)}`);
    const heartbeat = createHeartbeat();
    const ending = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): number => Atomics.store(heartbeat, BEAT_CANCELLED, 1);
    const plugins = mapValues(
      job.spec.plugins,
      (hash) => this.plugins.find((plugin) => plugin.hash === hash) as Plugin,
    );
    const grace = Object.values(plugins).some((plugin) => plugin?.program) ? GRACE_SECONDS : 0;
    const stuck = this.watchdog.watch(heartbeat, job.spec.moveTimeout + grace);
    signal.addEventListener("abort", cancel);
    try {
      return await this.piscina.run({ jobs, plugins, heartbeat, ending }, { signal: stuck });
    } catch (error) {
      killChildren([heartbeat[BEAT_THREAD] || -1]);
      if (jobs.length > 1 && !signal.aborted) return await this.apart(jobs, signal);
      // Loaded late, as it imports the games, which would delay the start of the first thread.
      return [(await import("./blame.js")).blame(error, job, heartbeat, stuck, ending[0])];
    } finally {
      this.watchdog.forget(heartbeat);
      signal.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    const threads = this.piscina.threads.map(({ threadId }) => threadId);
    this.watchdog.close();
    if (this.plugins.length > 0 && this.piscina.completed > 0) {
      const shutdown = { arrivals: new Int32Array(new SharedArrayBuffer(4)), threads: threads.length };
      await Promise.race([
        Promise.allSettled(threads.map(() => this.piscina.run(shutdown))),
        delay(1000 * GRACE_SECONDS, undefined, { ref: false }),
      ]);
    }
    killChildren(threads);
    await this.piscina.destroy();
    killChildren(threads);
  }
}
