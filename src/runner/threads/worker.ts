import { writeSync } from "node:fs";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { codeOf } from "../../contract/errors.js";
import type { Heartbeat } from "../../match/heartbeat.js";
import type { Match } from "../../match/referee.js";
import { Catalog } from "../../plugins/catalog.js";
import type { Plugin } from "../../plugins/inspect.js";
import { RecentCache } from "../../util/memo.js";
import { playBatch } from "../batch.js";
import type { Job, JobResult } from "../job.js";
import { matchOf } from "../prepare.js";
import { THREAD_MB, TOO_MUCH_OUTSIDE } from "./memory.js";

export interface Task {
  readonly job: Job;
  /** By the path that names them in the job. */
  readonly plugins: Readonly<Record<string, Plugin>>;
  readonly heartbeat: Heartbeat;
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

// Play is many small functions, and V8 stops inlining them too soon: this gains a fifth or more in speed.
// Never lower --max-inlined-bytecode-size at run time: V8 aborts if it is compiling just then.
if (process.argv.includes("--tune-v8")) setFlagsFromString("--max-inlined-bytecode-size-cumulative=4000");

const matches = new RecentCache<Promise<Match>>(8);
const catalogs = new RecentCache<Catalog>(8);

export default async function play({ job, plugins, heartbeat }: Task): Promise<JobResult> {
  const catalog = catalogs.get(
    JSON.stringify(plugins),
    () =>
      new Catalog(async (path) => {
        if (Object.hasOwn(plugins, path)) return plugins[path];
        throw new Error(`the module ${path} is not one that this thread may load`);
      }),
  );
  const result = playBatch(
    await matches.get(JSON.stringify(job.spec), () => matchOf(job.spec, catalog)),
    job,
    heartbeat,
  );
  // Node limits only the heap.
  if (getHeapStatistics().external_memory > THREAD_MB * 2 ** 20) process.exit(TOO_MUCH_OUTSIDE);
  return result;
}
