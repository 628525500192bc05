import { join } from "node:path";
import { inputsOf } from "../config/inputs.js";
import type { Plan } from "../config/plan.js";
import { unfinishedIn } from "../store/journal.js";
import type { Notify } from "../store/ownership.js";
import { conflictIn, type Writer } from "../store/publish.js";
import type { Study } from "./study.js";
import { commonFiles } from "./write-results.js";

/** What a study, or a command like one, says of its folder. */
type Output = Pick<Study, "name" | "files" | "spares" | "suffix">;

export const filesOf = (plan: Plan, { files }: Output): string[] => [...files, ...commonFiles(plan.config)];

export function writerOf(plan: Plan, { name, spares }: Output, onNotice?: Notify): Writer {
  return { study: name, inputs: inputsOf(plan), spares, onNotice };
}

/** The folder under results/. Where that holds an input, or the work of another study, it is the next that doesn't. */
export async function usualFolderOf(plan: Plan, output: Output): Promise<string> {
  const { name, suffix = `-${name}` } = output;
  const writer = writerOf(plan, output);
  for (let n = 0; ; n++) {
    const ending = n === 0 ? suffix : `${suffix || `-${name}`}${n > 1 ? `-${n}` : ""}`;
    const folder = join("results", plan.config.name + ending);
    const isTaken = ((await unfinishedIn(folder)) ?? name) !== name;
    if (!isTaken && !(await conflictIn(folder, filesOf(plan, output), writer))) return folder;
  }
}
