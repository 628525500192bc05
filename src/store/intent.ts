import type { LanesRules } from "../games/lanes/rules/schema.js";
import { essence } from "../games/lanes/tools/table-remarks.js";
import { differences, type JsonObject } from "../util/json.js";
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

/** What differs, of that which a game or a staged file depends on. So a run that broke on a limit may go on with a wider one. */
export function changesOfIntent(stored: Intent, wanted: Intent): string[] {
  const [old, now] = [stored, wanted].map((intent): unknown => {
    const output = { ...(intent.output as object), report: undefined, xlsx: undefined };
    const played = (settings: JsonObject): JsonObject => ({
      ...settings,
      rules: settings.rules && (intent.game === "lanes" ? essence(settings.rules as LanesRules) : settings.rules),
    });
    const variants = (intent["resolved variants"] as JsonObject[] | undefined)?.map(played);
    return JSON.parse(
      JSON.stringify({
        ...played(intent),
        "resolved variants": variants,
        output,
        // Up to 0.2.0 it wasn't stored.
        "code of": stored["code of"] && intent["code of"],
        moveTimeout: undefined,
        maxMoves: undefined,
      }),
    );
  });
  return differences(old, now);
}
