import type { LanesRules } from "../games/lanes/rules/schema.js";
import { essence } from "../games/lanes/tools/table-remarks.js";
import type { MatchSpec } from "../match/spec.js";
import type { Job } from "../runner/job.js";
import { differences, isObject, type JsonObject } from "../util/json.js";
import { memoised } from "../util/memo.js";
import { digestOf } from "./ownership.js";
import type { StoredPlan } from "./stored-plan.js";

/** All that a study's results depend on. */
export type Intent = Readonly<Record<string, unknown>>;

export function intentOf(
  study: string,
  options: object | undefined,
  { config, plugins, scripts, variants }: StoredPlan,
): Intent {
  return { study, ...options, ...config, "content of": plugins, "code of": scripts, "resolved variants": variants };
}

/** Settings without what can't change a finished game. So a run that broke on a limit may go on with a wider one. */
function essenceOf(settings: { readonly rules?: unknown }, game: unknown): JsonObject {
  const rules = settings.rules && (game === "lanes" ? essence(settings.rules as LanesRules) : settings.rules);
  return { ...settings, rules, moveTimeout: undefined, maxMoves: undefined };
}

/** What differs, of that which a game or a staged file depends on. Code is compared only where its digest was stored. */
export function changesOfIntent(stored: Intent, wanted: Intent): string[] {
  const comparable = (intent: Intent): unknown => {
    const variants = intent["resolved variants"] as JsonObject[] | undefined;
    return JSON.parse(
      JSON.stringify({
        ...essenceOf(intent, intent.game),
        "resolved variants": variants?.map((variant) => essenceOf(variant, intent.game)),
        output: { ...(intent.output as object), report: undefined, xlsx: undefined },
        "code of": stored["code of"] && intent["code of"],
      }),
    );
  };
  return differences(comparable(stored), comparable(wanted));
}

function withSortedKeys(_: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

const hashOf = (value: object): string => digestOf(JSON.stringify(value, withSortedKeys)).slice(0, 22);

const hashOfSpec = memoised((spec: MatchSpec) => hashOf(essenceOf(spec, spec.game)));

/** Names a job in a journal. It leaves out where the job ends, so that it names the job's first batches too. */
export const keyOfJob = (job: Job): string => hashOf({ ...job, spec: hashOfSpec(job.spec), to: undefined });
