import type { StudyMaker } from "../engine/study.js";
import { executeCommand } from "./execute.js";
import { type StudyFlags, usualConfig } from "./flags.js";

/** Runs a search whose config may be left out. Then the commands of its findings name no config either. */
export function executeSearch<Details extends object>(
  config: string | undefined,
  flags: StudyFlags & { readonly agent?: string },
  makeStudy: StudyMaker<Details>,
): Promise<unknown> {
  if (config !== undefined) return executeCommand(config, flags, makeStudy);
  return executeCommand(usualConfig(flags.agent), flags, (plan) =>
    makeStudy({ ...plan, words: plan.words.filter((word) => word !== plan.source.name) }),
  );
}
