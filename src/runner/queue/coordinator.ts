import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { RunError } from "../../contract/errors.js";
import { packageVersion, playVersion } from "../../util/version.js";
import type { Executor, Job, JobResult } from "../job.js";
import { gamesOf } from "../tally/tally.js";
import { type Address, addressOf, connect, demand, isRefusal, PATIENCE_SECONDS, unreachable } from "./connection.js";
import {
  aliveKey,
  decodeReply,
  LINGER_SECONDS,
  PREFIX,
  QUEUE,
  repliesKey,
  type Reply,
  type Request,
  threadsOf,
} from "./protocol.js";

/** Bounds what Redis and the coordinator hold, however many workers there are. */
const MOST_UNDER_WAY = 256;

/** A batch that vanishes this often is probably what kills the workers. */
const MOST_LOSSES = 5;

interface Pending {
  readonly job: Job;
  resolve(result: JobResult): void;
  reject(error: unknown): void;
  /** Checks in a row at which the queue didn't have it, and how often it had to be added again. */
  absences: number;
  losses: number;
  refusals: number;
}

/** Has games played by `sparring worker` processes. Leases, retries and stalled jobs are BullMQ's work. */
export class Coordinator implements Executor {
  window = 4;
  readonly batchSeconds = 0.25;
  private readonly id = randomUUID();
  private readonly queue: Queue<Request>;
  private readonly listener: Redis;
  private readonly pending = new Map<number, Pending>();
  private readonly withdrawals = new Set<Promise<unknown>>();
  private readonly refusals = new Map<string, string>();
  private readonly ticker = setInterval(() => this.tick(), 1000);
  private batches = 0;
  private silentTicks = 0;
  private lonelyTicks = 0;
  private isLooking = false;
  private isClosed = false;
  private lastError: unknown;

  private constructor(
    private readonly address: Address,
    private readonly redis: Redis,
    private readonly onNotice?: (message: string) => void,
  ) {
    this.queue = new Queue(QUEUE, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 10 } } });
    this.queue.on("error", (error) => this.note(error));
    this.listener = redis.duplicate().on("error", () => undefined);
    void this.listen();
    this.tick();
  }

  static async connect(url: string, onNotice?: (message: string) => void, signal?: AbortSignal): Promise<Coordinator> {
    const address = addressOf(url);
    const redis = await connect(address, signal);
    await demand(redis, address, ["INFO", "CLIENT LIST"]);
    return new Coordinator(address, redis, onNotice);
  }

  play(job: Job, signal: AbortSignal): Promise<JobResult> {
    const batch = ++this.batches;
    const withdraw = (): void => this.withdraw(batch);
    signal.addEventListener("abort", withdraw);
    return new Promise<JobResult>((resolve, reject) => {
      this.pending.set(batch, { job, resolve, reject, absences: 0, losses: 0, refusals: 0 });
      this.add(batch, job);
    }).finally(() => {
      this.pending.delete(batch);
      signal.removeEventListener("abort", withdraw);
    });
  }

  /** What fails here is found missing at the next look, and added again. */
  private add(batch: number, job: Job): void {
    const request = { coordinator: this.id, batch, packageVersion, playVersion, job };
    this.queue
      .add("batch", request, { jobId: this.jobId(batch), removeOnComplete: true, removeOnFail: true })
      .catch((error: unknown) => this.note(error));
  }

  private withdraw(batch: number): void {
    const removal = this.queue.remove(this.jobId(batch)).catch(() => undefined);
    this.pending.delete(batch);
    this.withdrawals.add(removal);
    void removal.then(() => this.withdrawals.delete(removal));
  }

  private jobId(batch: number): string {
    return `${this.id}-${batch}-${this.pending.get(batch)?.refusals}`;
  }

  private async listen(): Promise<void> {
    while (!this.isClosed) {
      const popped = await this.listener.blpopBuffer(repliesKey(this.id), 5).catch((error: unknown) => {
        this.note(error);
        return sleep(100);
      });
      if (!popped) continue;
      try {
        this.take(decodeReply(popped[1]));
      } catch {
        this.fail(new RunError("a worker sent a reply that can't be read"));
      }
    }
  }

  /** A batch that was delivered twice is no longer pending the second time. */
  private take({ batch, worker, result, refusal = "" }: Reply): void {
    const pending = this.pending.get(batch);
    if (!pending) return;
    if (result) {
      const { from, to, examination } = pending.job;
      if (!result.fault && !examination && gamesOf(result.tally) !== 2 * (to - from))
        throw new Error("it has other games than were asked for");
      return pending.resolve(result);
    }
    if (!this.refusals.has(worker)) this.onNotice?.(`The worker ${worker} refuses these games: ${refusal}`);
    this.refusals.set(worker, refusal);
    pending.losses = 0;
    // The worker holds the refused job while it pauses, so the others get the batch as a new one.
    pending.refusals++;
    this.add(batch, pending.job);
  }

  private note(error: unknown): void {
    this.lastError = error;
    if (isRefusal(error)) this.fail(unreachable(this.address, error));
  }

  private fail(error: RunError): void {
    for (const { reject } of this.pending.values()) reject(error);
  }

  private tick(): void {
    if (++this.silentTicks > PATIENCE_SECONDS)
      this.fail(unreachable(this.address, this.lastError ?? "it has stopped answering"));
    if (this.isLooking) return;
    this.isLooking = true;
    this.look()
      .then(
        () => (this.silentTicks = 0),
        (error: unknown) => this.note(error),
      )
      .finally(() => (this.isLooking = false));
  }

  /** Says that we are alive, counts the workers, and adds again what a Redis crash has lost. */
  private async look(): Promise<void> {
    await this.redis.set(aliveKey(this.id), "", "EX", LINGER_SECONDS);
    // The list has the clients of every database.
    const workers = (await this.queue.getWorkers())
      .filter(({ db }) => Number(db) === this.address.options.db)
      .map(({ rawname = "" }) => rawname.replace(/.*:w:/, ""));
    const willing = workers.filter((name) => !this.refusals.has(name));
    this.window = Math.min(MOST_UNDER_WAY, Math.max(4, 3 * willing.reduce((sum, name) => sum + threadsOf(name), 0)));
    this.lonelyTicks = workers.length === 0 ? this.lonelyTicks + 1 : 0;
    if (this.lonelyTicks === 3)
      this.onNotice?.(`No worker yet. Start one on any machine with: sparring worker --queue ${this.address.shown}`);
    if (workers.length > 0 && willing.length === 0)
      return this.fail(new RunError(`no worker will play these games: ${this.refusals.get(workers[0])}`));

    const batches = [...this.pending];
    const states = await Promise.all(batches.map(([batch]) => this.queue.getJobState(this.jobId(batch))));
    batches.forEach(([batch, pending], i) => {
      // Once may only mean that its reply is on the way.
      pending.absences = states[i] === "unknown" ? pending.absences + 1 : 0;
      if (pending.absences < 2 || !this.pending.has(batch)) return;
      pending.absences = 0;
      if (++pending.losses > MOST_LOSSES)
        pending.reject(new RunError(`the queue has lost one batch ${MOST_LOSSES} times; see what the workers print`));
      else this.add(batch, pending.job);
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.ticker);
    for (const batch of this.pending.keys()) this.withdraw(batch);
    const cleaning = Promise.all([...this.withdrawals, this.redis.del(aliveKey(this.id), repliesKey(this.id))])
      .then(() => this.queue.close())
      .catch(() => undefined);
    if (this.redis.status === "ready") await Promise.race([cleaning, sleep(1500, undefined, { ref: false })]);
    this.listener.disconnect();
    this.redis.disconnect();
  }
}
