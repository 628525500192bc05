import { InputError } from "../../contract/errors.js";
import type { StudyMaker } from "../../engine/study.js";
import type { BalanceDetails } from "../balance/balance.js";
import type { FixOptions } from "./method.js";

/** What `balance` takes, with `fix` or without. */
export interface BalanceOrFixOptions extends FixOptions {
  /** Mend the types that are off, in a copy of the unit table. `variant`, `lock` and `freeCounters` go with it. */
  readonly fix?: boolean;
}

/** Only the study that is asked for is loaded. */
export async function balanceOrFix(options: BalanceOrFixOptions): Promise<StudyMaker<BalanceDetails>> {
  const { fix, variant, lock, freeCounters } = options;
  if (!fix && (variant !== undefined || lock !== undefined || freeCounters))
    throw new InputError("--variant, --lock and --free-counters go with --fix");
  const study = fix ? (await import("./fix.js")).fixStudy : (await import("../balance/balance.js")).balanceStudy;
  return (plan) => study(plan, options);
}
