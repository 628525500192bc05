import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { InputError } from "../core/errors.js";
import { differences } from "../core/json.js";
import { formatVersion, playVersion } from "../core/version.js";
import type { JobResult } from "../runner/job.js";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../runner/tally.js";
import { tallySchema } from "../runner/tally-schema.js";
import { release, replaceFile } from "./files.js";
import { GAMES, INTENT, RECORDS } from "./manifest.js";
import { assertOurs } from "./publish.js";
import type { Stage } from "./stage.js";
import { readVersioned } from "./versioned.js";

const CHECKPOINT = "checkpoint.json";
const JOURNAL = "journal.jsonl";
const CHECKPOINT_SECONDS = Number(process.env.SPARRING_CHECKPOINT_SECONDS) || 2;

const intentSchema = z.looseObject({ playVersion: z.number(), intent: z.unknown() });
const checkpointSchema = z.object({ sizes: z.record(z.string(), z.number().int().min(0)), partial: tallySchema });

interface JournalOptions {
  /** All that the results depend on. A resume must agree with it. */
  readonly intent: unknown;
  /** Every file that will be published. */
  readonly files: readonly string[];
  /** How games.csv and records.jsonl begin, where they are written. */
  readonly headers: Readonly<Record<string, string>>;
  readonly unfinished: "refuse" | "resume" | "restart";
}

/**
 * The tallies of the jobs that a study has finished, in order. A study is a function of those, so to resume one
 * is to run it again and answer its first jobs from here.
 */
export class Journal {
  /** Of the job under way. */
  partial: Tally = EMPTY_TALLY;
  private saved: AsyncIterator<string> | undefined;
  private unwritten: string[] = [];
  private lastCheckpoint = performance.now();
  private intact = true;

  private constructor(private readonly stage: Stage) {}

  static async open(stage: Stage, { intent, files, headers, unfinished }: JournalOptions): Promise<Journal> {
    const journal = new Journal(stage);
    const resuming = stage.has(INTENT) && unfinished !== "restart";
    if (resuming) await assertSameIntent(stage, intent, unfinished === "resume");
    if (resuming && stage.isComplete) return journal.reopenComplete();
    if (resuming) await assertOurs(stage.folder, files);
    else {
      await stage.begin(files);
      await replaceFile(join(stage.path, INTENT), JSON.stringify({ formatVersion, playVersion, intent }));
    }
    const checkpoint = stage.has(CHECKPOINT) ? await readCheckpoint(stage) : undefined;
    await stage.grow(JOURNAL, checkpoint?.sizes[JOURNAL] ?? 0, false);
    for (const [file, header] of Object.entries(headers)) {
      await stage.grow(file, checkpoint?.sizes[file] ?? 0, true);
      if (!checkpoint) await stage.append(file, header);
    }
    if (checkpoint) journal.restore(checkpoint.partial);
    return journal;
  }

  private reopenComplete(): Journal {
    this.restore(EMPTY_TALLY);
    this.intact = false;
    return this;
  }

  private restore(partial: Tally): void {
    this.partial = partial;
    this.saved = createInterface({ input: createReadStream(join(this.stage.path, JOURNAL)) })[Symbol.asyncIterator]();
  }

  /** The tally of the next job that was finished before, while there are any. */
  async recall(): Promise<Tally | undefined> {
    const next = await this.saved?.next();
    if (!next || next.done) return (this.saved = undefined);
    try {
      return tallySchema.parse(JSON.parse(next.value));
    } catch {
      throw new InputError(`${join(this.stage.path, JOURNAL)} is damaged; begin again with --restart`);
    }
  }

  /** Takes the next batch, and returns the job's tally so far. */
  async add({ tally, csv, records }: JobResult, endsJob: boolean): Promise<Tally> {
    const { stage } = this;
    const total = mergeTallies(this.partial, tally);
    // After a failed write, the files no longer agree with the tallies, and the last checkpoint must stand.
    this.intact = false;
    if (csv) await stage.append(GAMES, csv);
    if (records) await stage.append(RECORDS, records);
    this.intact = true;
    for (const bytes of [csv, records]) if (bytes) release(bytes);
    if (endsJob) this.unwritten.push(`${JSON.stringify(total)}\n`);
    this.partial = endsJob ? EMPTY_TALLY : total;
    if (performance.now() - this.lastCheckpoint > 1000 * CHECKPOINT_SECONDS) await this.checkpoint();
    return total;
  }

  async checkpoint(): Promise<void> {
    const { stage, partial } = this;
    if (!this.intact) return;
    this.intact = false;
    await stage.append(JOURNAL, this.unwritten.join(""));
    this.unwritten = [];
    await replaceFile(
      join(stage.path, CHECKPOINT),
      JSON.stringify({ formatVersion, sizes: await stage.sync(), partial }),
    );
    this.intact = true;
    this.lastCheckpoint = performance.now();
  }
}

function readCheckpoint(stage: Stage): Promise<z.output<typeof checkpointSchema>> {
  return readVersioned(join(stage.path, CHECKPOINT), "a checkpoint", checkpointSchema);
}

async function assertSameIntent(stage: Stage, intent: unknown, resume: boolean): Promise<void> {
  const unfinished = `${stage.folder} holds an unfinished run`;
  if (!resume) throw new InputError(`${unfinished}; go on with it with --resume, or discard it with --restart`);
  const stored = await readVersioned(join(stage.path, INTENT), "a checkpoint", intentSchema);
  if (stored.playVersion !== playVersion) {
    throw new InputError(
      `${unfinished} of playVersion ${stored.playVersion}, and this sparring plays ${playVersion}; finish it with the sparring that began it, or discard it with --restart`,
    );
  }
  const changes = differences(stored.intent, JSON.parse(JSON.stringify(intent)));
  if (changes.length === 0) return;
  const lines = changes.slice(0, 10).map((change) => `\n  ${change}`);
  throw new InputError(
    `${unfinished} that differs from this one:${lines.join("")}\nUndo that to resume it, or discard it with --restart.`,
  );
}
