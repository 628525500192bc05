import type { Override } from "./config/overrides.js";
import type { ConfigInput } from "./config/schema/config.js";
import type { ExecuteOptions } from "./engine/options.js";
import type { StudyMaker, StudyResult } from "./engine/study.js";
import type { BalanceDetails, BalanceOptions } from "./studies/balance/balance.js";
import type { ExploitDetails } from "./studies/exploit/exploit.js";
import type { GateDetails } from "./studies/gate/verdicts.js";
import type { ImproveOptions, ImproveDetails } from "./studies/improve/improve.js";
import type { LevelsOptions, LevelsDetails } from "./studies/levels/levels.js";
import type { SearchOptions } from "./studies/search/options.js";
import type { TuneDetails } from "./studies/tune/tune.js";

/** The path of a config file, or a config whose own paths are relative to the working folder. */
export type ConfigSource = string | Partial<ConfigInput>;

/** What every study takes. */
export interface StudyOptions extends ExecuteOptions {
  /** In place of the config's. */
  readonly seed?: number;
  /** In place of the config's: for each matchup and variant. */
  readonly games?: number;
  /** Values to change, by dotted path, as `--set` does. */
  readonly set?: Readonly<Record<string, unknown>>;
}

/** What `run --json` prints. */
export type RunResult = StudyResult;
/** What `gate --json` prints. */
export type GateResult = StudyResult<GateDetails>;
/** What `tune --json` prints. */
export type TuneResult = StudyResult<TuneDetails>;
/** What `balance --json` prints. */
export type BalanceResult = StudyResult<BalanceDetails>;

function overridesOf(values: Readonly<Record<string, unknown>>): Override[] {
  return Object.entries(values).map(([dotted, value]) => ({
    dotted,
    value,
    flag: `the option ${dotted}`,
    words: ["--set", `${dotted}=${JSON.stringify(value ?? null)}`],
  }));
}

/** The studies are loaded on first use, as every plug-in imports this package just to define itself. */
async function executeConfig<Details extends object>(
  config: ConfigSource,
  options: StudyOptions,
  make: StudyMaker<Details>,
): Promise<StudyResult<Details>> {
  const { loadPlan } = await import("./config/load.js");
  const { wordsOf } = await import("./config/notes.js");
  const { executeStudy } = await import("./engine/execute.js");
  const { publicResult } = await import("./engine/write-results.js");
  const { setsCommand } = await import("./match/arguments.js");
  const { set, seed, games, out } = options;
  const given = overridesOf({ ...set, ...(seed !== undefined && { seed }), ...(games !== undefined && { games }) });
  // With no folder to write to, rows and records would be made for nothing.
  const unwritten = out === undefined ? overridesOf({ "output.gamesCsv": false, records: false }) : [];
  const loaded = await loadPlan(config, [...given, ...unwritten]);
  // A command line can't name an object, and results never repeat a bot's arguments.
  const words = typeof config === "string" ? wordsOf(config, given) : null;
  const plan = { ...loaded, words: words?.some(setsCommand) ? null : words };
  const study = await make(plan);
  const result = publicResult(study.name, plan, await executeStudy(plan, study, options));
  return { ...result, warnings: [...plan.warnings, ...result.warnings] };
}

/** Plays the matchups of a config. */
export async function run(config: ConfigSource, options: StudyOptions = {}): Promise<RunResult> {
  const { runStudy } = await import("./studies/run/run.js");
  return executeConfig(config, options, (plan) => runStudy(plan));
}

/** Runs the checks of a config. A failed gate is a result, not an error. */
export async function gate(
  config: ConfigSource,
  options: StudyOptions & {
    /** Measure the baselines anew, and write their files. */
    readonly update?: boolean;
  } = {},
): Promise<GateResult> {
  const { gateStudy } = await import("./studies/gate/gate.js");
  return executeConfig(config, options, (plan) => gateStudy(plan, options.update));
}

/** Searches the config's `tune.parameters` for the strongest values, or for those that meet its targets. */
export async function tune(config: ConfigSource, options: StudyOptions = {}): Promise<TuneResult> {
  return executeConfig(config, options, (await import("./studies/tune/tune.js")).tuneStudy);
}

/** Finds unit types, seats or mechanics that are too strong or useless. */
export async function balance(
  config: ConfigSource,
  options: StudyOptions & BalanceOptions = {},
): Promise<BalanceResult> {
  const { balanceStudy } = await import("./studies/balance/balance.js");
  return executeConfig(config, options, (plan) => balanceStudy(plan, options));
}

/** Searches for a script that beats an agent. */
export async function exploit(
  config: ConfigSource,
  options: StudyOptions & SearchOptions = {},
): Promise<StudyResult<ExploitDetails>> {
  const { exploitStudy } = await import("./studies/exploit/exploit.js");
  return executeConfig(config, options, (plan) => exploitStudy(plan, options));
}

/** Searches for the changes that make the documented AI stronger, and harder to trick. */
export async function improve(
  config: ConfigSource,
  options: StudyOptions & ImproveOptions = {},
): Promise<StudyResult<ImproveDetails>> {
  const { improveStudy } = await import("./studies/improve/improve.js");
  return executeConfig(config, options, (plan) => improveStudy(plan, options));
}

/** Makes difficulty levels of an agent. */
export async function levels(
  config: ConfigSource,
  options: StudyOptions & LevelsOptions = {},
): Promise<StudyResult<LevelsDetails>> {
  const { levelsStudy } = await import("./studies/levels/levels.js");
  return executeConfig(config, options, (plan) => levelsStudy(plan, options));
}
