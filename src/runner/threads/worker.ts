import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { threadId } from "node:worker_threads";
import { codeOf } from "../../contract/errors.js";
import { type Heartbeat, BEAT_THREAD } from "../../match/heartbeat.js";
import type { Match } from "../../match/referee.js";
import { disposeAgents } from "../../plugins/adopt.js";
import { Catalog } from "../../plugins/catalog.js";
import type { Plugin } from "../../plugins/inspect.js";
import { dismissChildren } from "../../plugins/process/child.js";
import { mapValues } from "../../util/json.js";
import { RecentCache } from "../../util/memo.js";
import { playBatch } from "../batch.js";
import type { Job, JobResult } from "../job.js";
import { matchOf } from "../prepare.js";
import { ENDING, THREAD_MB } from "./memory.js";

export interface Task {
  readonly jobs: readonly Job[];
  /** By the path that names them in the jobs. */
  readonly plugins: Readonly<Record<string, Plugin>>;
  readonly heartbeat: Heartbeat;
  /** One number: see `ENDING`. */
  readonly ending: Int32Array;
}

/** What plug-ins print goes to stderr, and at once: a thread that is stopped would lose what it had queued. */
function writeToStderr(chunk: string | Uint8Array): boolean {
  const bytes = Buffer.from(chunk);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(2, bytes, written);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") break;
    }
  }
  return true;
}

process.stdout.write = process.stderr.write = writeToStderr;

let ending: Int32Array = new Int32Array(1);
process.on("uncaughtExceptionMonitor", () => (ending[0] = ENDING.crashed));
process.on("exit", () => (ending[0] ||= ENDING.exited));

const matches = new RecentCache<Promise<Match>>(8);
const catalogs = new RecentCache<Catalog>(8);

/** The last task of each thread: a count of those that have taken one, and how many must. */
export interface Shutdown {
  readonly arrivals: Int32Array;
  readonly threads: number;
}

/** It waits for all threads, so that no thread takes two of these tasks and another none. */
async function shutDown({ arrivals, threads }: Shutdown): Promise<void> {
  Atomics.add(arrivals, 0, 1);
  await Promise.all([disposeAgents(), dismissChildren()]);
  while (Atomics.load(arrivals, 0) < threads) await sleep(5);
}

export default function work(task: Task | Shutdown): Promise<unknown> {
  return "jobs" in task ? play(task) : shutDown(task);
}

/** Collectors reuse their buffers, so the next batch would overwrite these files. */
function withOwnBytes(result: JobResult): JobResult {
  return { ...result, files: mapValues(result.files ?? {}, (bytes) => bytes.slice()) };
}

async function play(task: Task): Promise<JobResult[]> {
  const { jobs, plugins, heartbeat } = task;
  ending = task.ending;
  heartbeat[BEAT_THREAD] = threadId;
  const find = async (path: string): Promise<Plugin> => {
    if (Object.hasOwn(plugins, path)) return plugins[path];
    throw new Error(`${path} is not one that this thread may load`);
  };
  const catalog = catalogs.get(JSON.stringify(plugins), () => new Catalog(find));
  const results: JobResult[] = [];
  for (const job of jobs) {
    const match = await matches.get(JSON.stringify([job.spec, plugins]), () => matchOf(job.spec, catalog));
    const result = await playBatch(match, job, heartbeat);
    results.push(jobs.length > 1 ? withOwnBytes(result) : result);
  }
  // Node limits only the heap.
  if (getHeapStatistics().external_memory > THREAD_MB * 2 ** 20) {
    ending[0] = ENDING.tooMuchOutsideHeap;
    process.exit(1);
  }
  return results;
}
