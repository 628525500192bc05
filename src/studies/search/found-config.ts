import { basename, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { rebased } from "../../config/named-files.js";
import type { Plan } from "../../config/plan.js";
import { Source } from "../../config/read/source.js";
import type { Settings } from "../../config/settings.js";
import { withoutArguments } from "../../match/arguments.js";
import { isObject, type JsonObject, mapValues, member, type Path } from "../../util/json.js";
import { relativePath } from "../../util/paths.js";

/** For `foundConfig`, where the settings are already those of a variant. */
export const NO_VARIANTS = { variants: undefined, sweep: undefined };
/** The same, where the agents are others than the gate and the tuning name. */
export const MATCHUPS_ONLY = { ...NO_VARIANTS, gate: undefined, tune: undefined };

export const asFile = (config: JsonObject): string => `${JSON.stringify(config, null, 2)}\n`;

/** What gives `wanted` when it extends `base`: all of it, but for the commands that `base` has too. */
function extending(base: unknown, wanted: unknown, hidden: unknown, path: Path = []): unknown {
  // These two are replaced whole, so no part of them can be left out.
  if (!isObject(base) || !isObject(wanted) || path[0] === "variants" || path[0] === "sweep")
    return isDeepStrictEqual(base, wanted) && !isDeepStrictEqual(wanted, hidden) ? undefined : wanted;
  const removed = Object.keys(base).filter((key) => base[key] !== undefined && member(wanted, key) === undefined);
  return {
    ...mapValues(wanted, (value, key) => extending(member(base, key), value, member(hidden, key), [...path, key])),
    ...Object.fromEntries(removed.map((key) => [key, null])),
  };
}

/**
 * The text of the config that a search writes into `out`: the user's whole config, with these settings and further
 * changes. A command's arguments may hold a key, so it takes commands from the user's own file, which it `extends`.
 */
export async function foundConfig(
  { config, resolver, source, sheet }: Plan,
  out = ".",
  suffix: string,
  settings: Settings,
  more: JsonObject = {},
): Promise<string> {
  // Only the sheet knows which of its columns are left out, and results must go on saying so.
  const namesSheet = sheet?.leftOut.length && isDeepStrictEqual(settings.rules.units, config.rules.units);
  const whole = {
    ...config,
    ...settings,
    ...(namesSheet && { rules: { ...settings.rules, units: member(source.value.rules, "units") } }),
    agents: resolver.asWritten(settings).agents,
    name: `${config.name}-${suffix}`,
    ...more,
  };
  const moved = (value: JsonObject): JsonObject => rebased(value, source.folder, resolve(out));
  const wanted = moved(whole);
  const hidden = withoutArguments(wanted);
  const file = resolve(source.folder, basename(source.name));
  // It is read again, since the plan has the command line's changes. A config that was an object has no file.
  const own = isDeepStrictEqual(wanted, hidden) ? undefined : await Source.read(file).catch(() => undefined);
  if (!own) return asFile(wanted);
  return asFile({
    extends: relativePath(resolve(out), file),
    ...(extending(moved(own.value), wanted, hidden) as object),
  });
}
