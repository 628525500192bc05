import type { Config } from "../config/plan.js";
import { InputError } from "../core/errors.js";
import { rowsOf } from "../core/table.js";
import { playVersion as currentPlayVersion } from "../core/version.js";
import { csvLines } from "../output/csv.js";
import type { Content } from "../store/files.js";
import { INTENT, REPORT, RESULT } from "../store/manifest.js";
import { resultText } from "../store/result.js";
import { Stage } from "../store/stage.js";
import type { Subject } from "../store/subject.js";
import type { Conclusion, StudyResult } from "./study.js";

export type Notify = (message: string) => void;

/** How a result came about. */
interface Provenance {
  readonly command?: string;
  readonly timings?: object;
  /** Where the games were played earlier, by whichever version. */
  readonly playVersion?: number;
  readonly onNotice?: Notify;
}

const WORKBOOK = "results.xlsx";

export function commonFiles({ output }: Config): string[] {
  return [RESULT, ...(output.xlsx ? [WORKBOOK] : []), ...(output.report ? [REPORT] : [])];
}

/** Writes a conclusion in every format that was asked for, and moves it into place. */
export async function deliver(
  stage: Stage,
  study: string,
  subject: Subject,
  { tables, findings, warnings, details, matchups = [], games = [], texts = {} }: Conclusion,
  { onNotice, playVersion = currentPlayVersion, ...about }: Provenance,
): Promise<void> {
  const { config } = subject;
  const result = {
    playVersion,
    study,
    ...subject,
    findings,
    warnings,
    details: { ...details },
    matchups,
    games,
    tables,
  };
  const files: [string, Content][] = [
    ...tables.map((table): [string, Content] => [`${table.name}.csv`, csvLines(table, config.output.csv)]),
    ...Object.entries(texts),
    [RESULT, resultText(result)],
  ];
  if (config.output.xlsx) {
    const { workbookOf } = await import("./workbook.js");
    files.push([WORKBOOK, await workbookOf(stage, result, onNotice)]);
  }
  if (config.output.report) files.push([REPORT, (await import("../report/report.js")).reportOf(result, about.command)]);
  await stage.writeAll(files);
  await stage.finish(study, { playVersion, ...about, config });
}

export function publicResult<Details extends object>(
  study: string,
  name: string,
  conclusion: Conclusion<Details>,
): StudyResult<Details> {
  const { details, findings, warnings } = conclusion;
  const tables = Object.fromEntries(conclusion.tables.map((table) => [table.name, rowsOf(table)]));
  return { study, name, ...details, findings, warnings, tables };
}

/** Writes a conclusion that took no games of its own, such as a comparison, into an output folder. */
export async function deliverTo(
  out: string,
  study: string,
  subject: Subject,
  conclusion: Conclusion,
  { command, onNotice, playVersion }: Provenance,
  more?: { files: readonly string[]; write(stage: Stage): Promise<void> },
): Promise<void> {
  const stage = await Stage.open(out);
  try {
    if (stage.has(INTENT)) throw new InputError(`${out} holds an unfinished run; finish it, or choose another --out`);
    await stage.begin([
      ...conclusion.tables.map(({ name }) => `${name}.csv`),
      ...commonFiles(subject.config),
      ...(more?.files ?? []),
    ]);
    await more?.write(stage);
    await deliver(stage, study, subject, conclusion, { command, onNotice, playVersion });
  } catch (error) {
    if (!stage.isComplete && !stage.has(INTENT)) await stage.discard().catch(() => undefined);
    throw error;
  } finally {
    await stage.close();
  }
}

/** A stored result's subject, to be written in other formats. */
export function withOutput({ config, game, plugins, variants }: Subject, wanted: Partial<Config["output"]>): Subject {
  const {
    csv = config.output.csv,
    xlsx = config.output.xlsx,
    report = config.output.report,
    gamesCsv = config.output.gamesCsv,
  } = wanted;
  return { config: { ...config, output: { csv, xlsx, gamesCsv, report } }, game, plugins, variants };
}
