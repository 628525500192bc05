import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import { messageOf } from "../../contract/errors.js";
import type { Plugin } from "../../plugins/inspect.js";
import { counted } from "../../util/text.js";
import { packageVersion, playVersion } from "../../util/version.js";
import { Pool, threadCount } from "../threads/pool.js";
import { addressOf, connect, demand, isRefusal, unreachable } from "./connection.js";
import {
  jobSchema,
  aliveKey,
  encodeReply,
  LINGER_SECONDS,
  PREFIX,
  QUEUE,
  repliesKey,
  type Reply,
  type Request,
  requestSchema,
  workerName,
} from "./protocol.js";

interface ServeOptions {
  readonly workers?: number;
  /** The only code that jobs may use. */
  readonly plugins: readonly Plugin[];
  readonly signal: AbortSignal;
  readonly onNotice: (message: string) => void;
  readonly onReady?: (message: string) => void;
}

type Answer = Pick<Reply, "result" | "refusal">;

/** A job is data from the network: it is checked, and names its code only by a hash of what we already have. */
async function answer(request: Request, pool: Pool, plugins: readonly Plugin[]): Promise<Answer> {
  if (request.packageVersion !== packageVersion || request.playVersion !== playVersion) {
    return {
      refusal: `it runs sparring ${packageVersion} (playVersion ${playVersion}), and they need ${request.packageVersion} (playVersion ${request.playVersion})`,
    };
  }
  const { data: job, error } = jobSchema.safeParse(request.job);
  if (!job) return { refusal: `the job is malformed at ${error.issues[0].path.join(".") || "its top"}` };
  const [lacking] =
    Object.entries(job.spec.plugins).find(([, hash]) => !plugins.some((plugin) => plugin.hash === hash)) ?? [];
  if (lacking !== undefined)
    return {
      refusal: `it has no plug-in with the content of ${lacking}; start it with --plugin and the same version of that file`,
    };
  return pool.play(job, new AbortController().signal).then(
    (result) => ({ result }),
    (failure: unknown) => ({ refusal: messageOf(failure) }),
  );
}

/** Plays batches from the queue until `signal` aborts or Redis refuses, and then rejects with the reason. */
export async function serve(
  url: string,
  { workers, plugins, signal, onNotice, onReady }: ServeOptions,
): Promise<never> {
  const address = addressOf(url);
  const threads = threadCount(workers);
  const redis = await connect(address, signal);
  await demand(redis, address, ["INFO"]);
  const pool = new Pool(threads).allow(plugins);
  const name = workerName(hostname(), process.pid, threads);
  let lastRefusal: string | undefined;

  const work = async ({ data }: { data: unknown }): Promise<void> => {
    const request = requestSchema.parse(data);
    const { coordinator, batch } = request;
    if (!(await redis.exists(aliveKey(coordinator)))) return;
    const reply = await answer(request, pool, plugins);
    if (!(await redis.exists(aliveKey(coordinator)))) return;
    const key = repliesKey(coordinator);
    const bytes = encodeReply({ batch, worker: name, ...reply });
    await redis.multi().rpush(key, bytes).expire(key, LINGER_SECONDS).exec();
    if (reply.refusal === undefined) return;
    if (reply.refusal !== lastRefusal) onNotice(`Refused some games: ${reply.refusal}`);
    lastRefusal = reply.refusal;
    // Refusing is quicker than playing, so without a pause this worker would take every batch from the others.
    await sleep(1000);
  };
  // One more than the threads, so that none waits for the network.
  const worker = new Worker(QUEUE, work, {
    connection: redis,
    prefix: PREFIX,
    name,
    concurrency: threads + 1,
    lockDuration: 4000,
    stalledInterval: 2000,
    maxStalledCount: 3,
  });
  const broken = new AbortController();
  let isConnected = true;
  let lastTrouble: string | undefined;
  const notice = (error: Error): void => {
    if (isRefusal(error)) {
      broken.abort(unreachable(address, error));
      // At once, or it would ask again without end.
      worker.close(true).catch(() => undefined);
    } else if (error.name === "ReplyError" && error.message !== lastTrouble) {
      lastTrouble = error.message;
      onNotice(`${address.shown} answers: ${error.message}`);
    }
  };
  worker.on("error", notice).on("failed", (_, error) => notice(error));
  const tell = (connected: boolean, message: string) => (): void => {
    if (connected !== isConnected) onNotice(message);
    isConnected = connected;
  };
  redis
    .on("reconnecting", tell(false, `Lost ${address.shown}; waiting for it.`))
    .on("ready", tell(true, `${address.shown} is back.`));
  onReady?.(`Worker ${name} is waiting for games from ${address.shown}, with ${counted(threads, "thread")}.`);

  const end = AbortSignal.any([signal, broken.signal]);
  if (!end.aborted) await once(end, "abort");
  // Batches under way get a moment to finish; BullMQ hands any that don't to another worker.
  await Promise.race([worker.close(), sleep(3000)]).catch(() => undefined);
  redis.disconnect();
  await pool.close();
  throw end.reason;
}
