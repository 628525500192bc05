import type { Plan } from "../config/plan.js";
import { InputError, RunError } from "../core/errors.js";
import { shellWord } from "../output/safe-text.js";
import type { Executor } from "../runner/job.js";
import { Pool, threadCount } from "../runner/pool.js";
import { saveFault } from "../store/fault.js";
import { Journal } from "../store/journal.js";
import { Stage } from "../store/stage.js";
import { subjectOf } from "../store/subject.js";
import { commonFiles, deliver } from "./deliver.js";
import { GameFault } from "./game-fault.js";
import { type Progress, Session } from "./session.js";
import type { Conclusion, Study } from "./study.js";

export interface ConductOptions {
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** Threads; by default one for each core. */
  readonly workers?: number;
  /** The address of a Redis whose workers play the games. */
  readonly queue?: string;
  /** Go on with the unfinished run in `out`, or discard it. */
  readonly resume?: boolean;
  readonly restart?: boolean;
  /** Stops the study, which then rejects with the signal's reason. What was finished stays in `out`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onNotice?: (message: string) => void;
  /** @internal How it was asked for, to put into run.json. */
  readonly command?: string;
  /** @internal Threads that the caller keeps. */
  readonly pool?: Pool;
}

/** Takes a study from its plan to its files. */
export async function conduct<Details extends object>(
  plan: Plan,
  study: Study<Details>,
  options: ConductOptions,
): Promise<Conclusion<Details>> {
  const { out, signal, onProgress } = options;
  const workers = threadCount(options.workers);
  if (options.resume && options.restart) throw new InputError("either resume or restart, not both");
  signal?.throwIfAborted();

  const executor =
    options.queue === undefined
      ? (options.pool ?? new Pool(workers)).allow(plan.catalog.plugins.values())
      : await (await import("../queue/coordinator.js")).Coordinator.connect(options.queue, options.onNotice, signal);
  try {
    if (out === undefined) return await study.conduct(new Session(executor, out, undefined, signal, onProgress));
    const stage = await Stage.open(out);
    return await conductOn(stage, executor, plan, study, { ...options, workers }).finally(() => stage.close());
  } finally {
    if (executor !== options.pool) await executor.close();
  }
}

async function conductOn<Details extends object>(
  stage: Stage,
  executor: Executor,
  plan: Plan,
  study: Study<Details>,
  { resume, restart, signal, onProgress, workers, queue, command, onNotice }: ConductOptions,
): Promise<Conclusion<Details>> {
  const [startedAt, began] = [new Date().toISOString(), performance.now()];
  const subject = subjectOf(plan);
  // A run that broke on its time limit may go on with a longer one.
  const config = { ...subject.config, moveTimeout: undefined, maxMoves: undefined };
  const journal = await Journal.open(stage, {
    intent: {
      study: study.name,
      ...study.options,
      ...config,
      "content of": subject.plugins,
      "resolved variants": subject.variants,
    },
    files: [...study.files, ...commonFiles(plan.config)],
    headers: study.headers ?? {},
    unfinished: resume ? "resume" : restart || study.disposable ? "restart" : "refuse",
  });
  const session = new Session(executor, stage.folder, journal, signal, onProgress);
  try {
    const conclusion = await study.conduct(session);
    const seconds = (performance.now() - began) / 1000;
    const timings = { startedAt, seconds, games: session.played, ...(queue === undefined && { workers }) };
    await journal.checkpoint();
    if (stage.isComplete) await stage.publish();
    else await deliver(stage, study.name, subject, conclusion, { command, timings, onNotice });
    return conclusion;
  } catch (error) {
    if (!stage.isComplete) await journal.checkpoint().catch(() => undefined);
    if (!(error instanceof RunError)) throw error;
    const advice = study.disposable
      ? []
      : [`The finished games are kept in ${stage.path}: go on with --resume, or begin again with --restart.`];
    if (error instanceof GameFault) {
      await saveFault(stage, error.job, error.fault);
      const config = plan.catalog.plugins.size > 0 ? ` --config ${shellWord(plan.source.name)}` : "";
      advice.unshift(`To see it again: sparring replay ${shellWord(stage.folder)} --game ${error.game}${config}`);
    }
    throw new RunError([error.message, ...advice].join("\n"));
  }
}
