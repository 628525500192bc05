import type { Override } from "../config/overrides.js";
import type { ConfigInput } from "../config/schema.js";
import type { BalanceDetails, BalanceOptions } from "./balance/balance.js";
import type { ConductOptions } from "./conduct.js";
import type { GateDetails } from "./gate/verdicts.js";
import type { StudyMaker, StudyResult } from "./study.js";
import type { TuneDetails } from "./tune/tune.js";

/** The path of a config file, or a config whose own paths are relative to the working folder. */
export type ConfigSource = string | Partial<ConfigInput>;

export interface StudyOptions extends Omit<ConductOptions, "command" | "pool"> {
  readonly seed?: number;
  readonly games?: number;
  /** Values to change, by dotted path, as `--set` does. */
  readonly set?: Readonly<Record<string, unknown>>;
}

export type RunResult = StudyResult;
export type GateResult = StudyResult<GateDetails>;
export type TuneResult = StudyResult<TuneDetails>;
export type BalanceResult = StudyResult<BalanceDetails>;

/** The studies are loaded on first use, as every plug-in imports this package just to define itself. */
async function perform<Details extends object>(
  config: ConfigSource,
  options: StudyOptions,
  make: StudyMaker<Details>,
): Promise<StudyResult<Details>> {
  const [{ loadPlan }, { conduct }, { publicResult }] = await Promise.all([
    import("../config/plan.js"),
    import("./conduct.js"),
    import("./deliver.js"),
  ]);
  const { set, seed, games, out } = options;
  // With no folder to write to, rows and records would be made for nothing.
  const unwritten = out === undefined && { "output.gamesCsv": false, records: false };
  const values = Object.entries({
    ...set,
    ...(seed !== undefined && { seed }),
    ...(games !== undefined && { games }),
    ...unwritten,
  });
  const plan = await loadPlan(
    config,
    values.map(([dotted, value]): Override => ({ dotted, value, flag: `the option ${dotted}` })),
  );
  const study = await make(plan);
  const result = publicResult(study.name, plan.config.name, await conduct(plan, study, options));
  return { ...result, warnings: [...plan.warnings, ...result.warnings] };
}

/** Plays the matchups of a config. */
export async function run(config: ConfigSource, options: StudyOptions = {}): Promise<RunResult> {
  const { runStudy } = await import("./run/run.js");
  return perform(config, options, (plan) => runStudy(plan));
}

/** Runs the checks of a config. A failed gate is a result, not an error. */
export async function gate(
  config: ConfigSource,
  options: StudyOptions & { readonly update?: boolean } = {},
): Promise<GateResult> {
  const { gateStudy } = await import("./gate/gate.js");
  return perform(config, options, (plan) => gateStudy(plan, options.update));
}

export async function tune(config: ConfigSource, options: StudyOptions = {}): Promise<TuneResult> {
  return perform(config, options, (await import("./tune/tune.js")).tuneStudy);
}

export async function balance(
  config: ConfigSource,
  options: StudyOptions & BalanceOptions = {},
): Promise<BalanceResult> {
  const { balanceStudy } = await import("./balance/balance.js");
  return perform(config, options, (plan) => balanceStudy(plan, options));
}
