import type { Config } from "../config/plan.js";
import { rowsOf } from "../core/table.js";
import { csvLines } from "../output/csv.js";
import { REPORT, RESULT } from "../store/manifest.js";
import { resultText, type Subject } from "../store/result.js";
import type { Stage } from "../store/stage.js";
import type { Conclusion, StudyResult } from "./study.js";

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
  about: { command?: string; timings?: object },
): Promise<void> {
  const { config } = subject;
  const result = { study, ...subject, findings, warnings, details: { ...details }, matchups, games, tables };
  await Promise.all([
    ...tables.map((table) => stage.write(`${table.name}.csv`, csvLines(table, config.output.csv))),
    ...Object.entries(texts).map(([file, text]) => stage.write(file, text)),
    stage.write(RESULT, resultText(result)),
  ]);
  await stage.finish(study, { ...about, config });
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
