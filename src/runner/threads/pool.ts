import { availableParallelism } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { Piscina } from "piscina";
import { codeOf, InputError, messageOf, RunError } from "../../contract/errors.js";
import { modulesOf } from "../../games/registry.js";
import { BEAT_CANCELLED, BEAT_GAME, createHeartbeat, BEAT_THREAD } from "../../match/heartbeat.js";
import { isCommandKey } from "../../match/outside.js";
import { typesIn } from "../../match/spec.js";
import type { Plugin } from "../../plugins/inspect.js";
import { killChildren } from "../../plugins/process/children.js";
import { mapValues } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { isModule } from "../../util/paths.js";
import { listOf, quoted } from "../../util/text.js";
import { faultOf } from "../faults.js";
import type { Executor, Job, JobResult } from "../job.js";
import { EMPTY_TALLY } from "../tally/tally.js";
import { OUT_OF_MEMORY, THREAD_MB, TOO_MUCH_OUTSIDE } from "./memory.js";
import { Watchdog } from "./watchdog.js";
import type { Task, Farewell } from "./worker.js";

/** One thread plays this many quick games in about the time that a second would take to start and warm up. */
const FEW_GAMES = 4000;
const HEAD_START_SECONDS = 0.5;

/** A process that hangs is noticed by its own thread, which can say more. And threads get this long to clean up. */
const GRACE_SECONDS = 3;

const CURES_FOR_SLOWNESS = {
  mcts: 'give it fewer "iterations", or cut its simulations short with "playoutMoves", such as 10',
  alphabeta: 'give it fewer "nodes", or less "depth"',
};

/** The threads asked for, or one for each core. */
export function threadCount(workers = Math.min(availableParallelism(), LIMITS.workers)): number {
  if (Number.isInteger(workers) && workers >= 1 && workers <= LIMITS.workers) return workers;
  throw new InputError(`--workers: expected a whole number from 1 to the limit of ${LIMITS.workers}, found ${workers}`);
}

/** Plays on worker threads of this machine. */
export class Pool implements Executor {
  readonly window: number;
  readonly batchSeconds = 0.05;
  private readonly piscina: Piscina<Task | Farewell, JobResult>;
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

  play(job: Job, signal: AbortSignal): Promise<JobResult> {
    if (!this.headStart) return this.run(job, signal);
    const result = Promise.race([this.latest, this.headStart]).then(() => {
      signal.throwIfAborted();
      return this.run(job, signal);
    });
    this.latest = result.catch(() => undefined);
    return result;
  }

  private async run(job: Job, signal: AbortSignal): Promise<JobResult> {
    if (this.crash) throw new RunError(`a worker thread crashed: ${messageOf(this.crash)}`);
    const heartbeat = createHeartbeat();
    const { moveTimeout } = job.spec;
    const stuck = this.watchdog.watch(
      heartbeat,
      moveTimeout + (modulesOf(job.spec).some(isCommandKey) ? GRACE_SECONDS : 0),
    );
    const cancel = (): number => Atomics.store(heartbeat, BEAT_CANCELLED, 1);
    const plugins = mapValues(
      job.spec.plugins,
      (hash) => this.plugins.find((plugin) => plugin.hash === hash) as Plugin,
    );
    signal.addEventListener("abort", cancel);
    try {
      return await this.piscina.run({ job, plugins, heartbeat }, { signal: stuck });
    } catch (error) {
      killChildren([heartbeat[BEAT_THREAD] || -1]);
      if (messageOf(error).endsWith(`code: ${TOO_MUCH_OUTSIDE}`))
        throw new RunError(`${suspectsOf(job)} ${OUT_OF_MEMORY}`);
      if (heartbeat[BEAT_GAME] === 0) throw new RunError(`a worker thread failed: ${messageOf(error)}`);
      const isSlow = stuck.reason === "slow";
      const deed = isSlow
        ? `took more than ${moveTimeout} s over one move (moveTimeout)`
        : stuck.aborted
          ? OUT_OF_MEMORY
          : deedOf(error);
      return { tally: EMPTY_TALLY, fault: faultOf(job, heartbeat, deed, isSlow ? CURES_FOR_SLOWNESS : {}), seconds: 0 };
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

/** Between two games, no heartbeat tells whose code it was. */
function suspectsOf({ spec: { game, names, agents } }: Job): string {
  const own = names.filter((_, i) => typesIn(agents[i]).some(isModule));
  const suspects = [...new Set(own)].map((name) => `the agent ${quoted(name)}`);
  return listOf([...suspects, ...(isModule(game) || own.length === 0 ? [`the game ${quoted(game)}`] : [])], "or");
}

function deedOf(error: unknown): string {
  if (codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY") return OUT_OF_MEMORY;
  return /exited with code/.test(messageOf(error))
    ? "ended its thread, as process.exit does"
    : `crashed its thread: ${messageOf(error)}`;
}
