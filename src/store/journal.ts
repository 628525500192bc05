import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { InputError } from "../contract/errors.js";
import { withoutArguments } from "../match/arguments.js";
import type { JobResult } from "../runner/job.js";
import { tallySchema } from "../runner/tally/schema.js";
import { EMPTY_TALLY, gamesOf, mergeTallies, type Tally } from "../runner/tally/tally.js";
import { formatVersion, playVersion } from "../util/version.js";
import { readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import { ignoreHeld, release, replaceFile } from "./files.js";
import { type Extent, verified } from "./growing-file.js";
import { changesOfIntent, type Intent } from "./intent.js";
import { INTENT, PARTIAL } from "./manifest.js";
import type { OutputFolder } from "./output-folder.js";
import { readVersioned } from "./versioned.js";

const JOURNAL = "journal.jsonl";
const CHECKPOINT_SECONDS = Number(process.env.SPARRING_CHECKPOINT_SECONDS) || 2;
const BRIEFLY = 0.1;

const intentSchema = z.looseObject({
  playVersion: z.number(),
  method: z.number().default(1),
  intent: z.record(z.string(), z.unknown()),
});

interface JournalOptions {
  /** All that the results depend on. A resume must agree with it. */
  readonly intent: Intent;
  /** The study's: see `Study.method`. */
  readonly method: number;
  /** Why games of an earlier `playVersion` can't be continued, if they can't. */
  whyPlayDiffers(version: number): string | undefined;
  onNotice?(message: string): void;
  /** Every file that will be published. */
  readonly files: readonly string[];
  /** How each file that grows with the games begins. */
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

  private constructor(private readonly output: OutputFolder) {}

  static async open(output: OutputFolder, options: JournalOptions): Promise<Journal> {
    const { intent, method, files, headers, unfinished } = options;
    const journal = new Journal(output);
    const resuming = output.has(INTENT) && unfinished !== "restart" && (await canGoOn(output, options));
    if (resuming && output.isComplete) return journal.reopenComplete();
    if (resuming) await output.assertRoom(files);
    else {
      await output.begin(files);
      await replaceFile(join(output.partial, INTENT), JSON.stringify({ formatVersion, playVersion, method, intent }));
    }
    const checkpoint = await readCheckpoint(output);
    const extentOf = (file: string): Extent => checkpoint?.extents[file] ?? { size: 0 };
    await output.grow(JOURNAL, extentOf(JOURNAL), false);
    for (const [file, header] of Object.entries(headers)) {
      await output.grow(file, extentOf(file), true);
      if (!checkpoint) await output.append(file, header);
    }
    if (checkpoint) journal.restore(checkpoint.partial);
    return journal;
  }

  private async reopenComplete(): Promise<Journal> {
    const { output } = this;
    const { extents = {} } = (await readCheckpoint(output)) ?? {};
    for (const [file, extent] of Object.entries(extents))
      if (output.has(file)) await verified(join(output.partial, file), extent);
    this.restore(EMPTY_TALLY);
    this.intact = false;
    return this;
  }

  private restore(partial: Tally): void {
    this.partial = partial;
    this.saved = createInterface({ input: createReadStream(join(this.output.partial, JOURNAL)) })[
      Symbol.asyncIterator
    ]();
  }

  /** The tally of the next job that was finished before, while there are any. */
  async recall(games: number): Promise<Tally | undefined> {
    const next = await this.saved?.next();
    if (!next || next.done) return (this.saved = undefined);
    try {
      return tallySchema.refine((tally) => gamesOf(tally) === games).parse(JSON.parse(next.value));
    } catch {
      throw new InputError(`${join(this.output.partial, JOURNAL)} is damaged; begin again with --restart`);
    }
  }

  /** Takes the next batch, and returns the job's tally so far. */
  async add({ tally, files = {} }: JobResult, endsJob: boolean): Promise<Tally> {
    const { output } = this;
    const total = mergeTallies(this.partial, tally);
    // After a failed write, the files no longer agree with the tallies, and the last checkpoint must stand.
    this.intact = false;
    for (const [file, bytes] of Object.entries(files)) await output.append(file, bytes);
    this.intact = true;
    Object.values(files).forEach(release);
    if (endsJob) this.unwritten.push(`${JSON.stringify(total)}\n`);
    this.partial = endsJob ? EMPTY_TALLY : total;
    if (performance.now() - this.lastCheckpoint > 1000 * CHECKPOINT_SECONDS) await this.checkpoint(BRIEFLY);
    return total;
  }

  /** While another program holds the last checkpoint, that one stands, and the run goes on. */
  async checkpoint(patience?: number): Promise<void> {
    const { output, partial } = this;
    if (!this.intact) return;
    this.intact = false;
    await output.append(JOURNAL, this.unwritten.join(""));
    this.unwritten = [];
    await writeCheckpoint(output, partial, patience).catch(ignoreHeld);
    this.intact = true;
    this.lastCheckpoint = performance.now();
  }
}

/** The study whose unfinished work is in a folder. */
export async function unfinishedIn(folder: string): Promise<unknown> {
  const file = join(folder, PARTIAL, INTENT);
  const stored = await readVersioned(file, "a checkpoint", intentSchema).catch(() => undefined);
  return stored?.intent.study;
}

/** Refuses an unfinished run that is another one than this. One that this release can't continue is begun again. */
async function canGoOn(output: OutputFolder, options: JournalOptions): Promise<boolean> {
  const unfinished = `${output.folder} holds an unfinished run`;
  if (options.unfinished !== "resume")
    throw new InputError(`${unfinished}; go on with it with --resume, or discard it with --restart`);
  const stored = await readVersioned(join(output.partial, INTENT), "a checkpoint", intentSchema);
  const differs = options.whyPlayDiffers(stored.playVersion);
  if (differs) {
    throw new InputError(
      `${unfinished} of ${differs}; finish it with the sparring that began it, or discard it with --restart`,
    );
  }
  const changes = changesOfIntent(withoutArguments(stored.intent), options.intent);
  if (changes.length === 0) {
    if (stored.method === options.method) return true;
    options.onNotice?.(`${unfinished} of another release, which asked for other games. It starts again.`);
    return false;
  }
  const lines = changes.slice(0, 10).map((change) => `\n  ${change}`);
  throw new InputError(
    `${unfinished} that differs from this one:${lines.join("")}\nUndo that to resume it, or discard it with --restart.`,
  );
}
