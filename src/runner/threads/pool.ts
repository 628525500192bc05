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
import type { Task, Farewell } from "./worker.js";

/** One thread plays this many quick games in about the time that a second would take to start and warm up. */
const FEW_GAMES = 4000;
const HEAD_START_SECONDS = 0.5;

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
  private readonly piscina: Piscina<Task | Farewell, JobResult[]>;
  private readonly watchdog = new Watchdog();
  private crash: unknown;
  private plugins: readonly Plugin[] = [];
  /** Until this is over, each batch waits for the one before it. */
  private headStart: Promise<void> | undefined;
  private latest: Promise<unknown> = Promise.resolve();

  /**
   * The first thread starts at once, and the others when there is work for them. With `tunesV8` they set a flag
   * that holds for the whole process, which is for the command to allow, and never for the library.
   */
  constructor(workers: number, { tunesV8 = false } = {}) {
    this.window = 3 * workers;
    this.piscina = new Piscina({
      filename: new URL("./thread.cjs", import.meta.url).href,
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      execArgv: [],
      argv: tunesV8 ? ["--tune-v8"] : [],
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_MB, maxYoungGenerationSizeMb: 12 },
    });
    // An error between two batches, such as from a plug-in's timer, has no batch to fail.
    this.piscina.on("error", (error: unknown) => (this.crash ??= error));
  }

  /** Names modules and commands that it may use. It uses no others. */
  allow(plugins: Iterable<Plugin>): this {
    this.plugins = [...new Map([...this.plugins, ...plugins].map((plugin) => [plugin.hash, plugin])).values()];
    return this;
  }

  expect(games: number): void {
    if (games > FEW_GAMES) this.headStart = undefined;
    else if (this.piscina.completed === 0) this.headStart = delay(1000 * HEAD_START_SECONDS, undefined, { ref: false });
  }

  async play(job: Job, signal: AbortSignal): Promise<JobResult> {
    return (await this.inItsTurn([job], signal))[0];
  }

  /** Only our own code shares a task. A user's may end its thread, and then it must be plain in which batch. */
  playTogether(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    return jobs.every(({ spec }) => Object.keys(spec.plugins).length === 0)
      ? this.inItsTurn(jobs, signal)
      : this.apart(jobs, signal);
  }

  private apart(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    return Promise.all(jobs.map((job) => this.play(job, signal)));
  }

  private inItsTurn(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    if (!this.headStart) return this.run(jobs, signal);
    const result = Promise.race([this.latest, this.headStart]).then(() => {
      signal.throwIfAborted();
      return this.run(jobs, signal);
    });
    this.latest = result.catch(() => undefined);
    return result;
  }

  private async run(jobs: readonly Job[], signal: AbortSignal): Promise<JobResult[]> {
    const [job] = jobs;
    if (this.crash) throw new RunError(`a worker thread crashed: ${messageOf(this.crash)}`);
    const heartbeat = createHeartbeat();
    const cancel = (): number => Atomics.store(heartbeat, BEAT_CANCELLED, 1);
    const plugins = mapValues(
      job.spec.plugins,
      (hash) => this.plugins.find((plugin) => plugin.hash === hash) as Plugin,
    );
    const grace = Object.values(plugins).some((plugin) => plugin?.program) ? GRACE_SECONDS : 0;
    const stuck = this.watchdog.watch(heartbeat, job.spec.moveTimeout + grace);
    signal.addEventListener("abort", cancel);
    try {
      return await this.piscina.run({ jobs, plugins, heartbeat }, { signal: stuck });
    } catch (error) {
      killChildren([heartbeat[BEAT_THREAD] || -1]);
      if (jobs.length > 1 && !signal.aborted) return await this.apart(jobs, signal);
      // It needs the games, which the first thread shouldn't have to wait for.
      return [(await import("./blame.js")).blame(error, job, heartbeat, stuck)];
    } finally {
      this.watchdog.forget(heartbeat);
      signal.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    const threads = this.piscina.threads.map(({ threadId }) => threadId);
    this.watchdog.close();
    if (this.plugins.length > 0 && this.piscina.completed > 0) {
      const farewell = { arrivals: new Int32Array(new SharedArrayBuffer(4)), threads: threads.length };
      await Promise.race([
        Promise.allSettled(threads.map(() => this.piscina.run(farewell))),
        delay(1000 * GRACE_SECONDS, undefined, { ref: false }),
      ]);
    }
    killChildren(threads);
    await this.piscina.destroy();
    killChildren(threads);
  }
}
