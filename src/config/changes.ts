import { InputError } from "../contract/errors.js";
import type { Problem } from "../contract/game.js";
import { isObject, type JsonObject, type Path } from "../util/json.js";
import { memoised } from "../util/memo.js";
import { listOf, quoted, suggestion, typoHint } from "../util/text.js";
import { caught } from "./caught.js";
import { parsePath, typeNamesIn } from "./dotted.js";
import { merged } from "./merge.js";
import { Resolver } from "./resolve/resolver.js";
import type { Checked } from "./schema/validate.js";
import { type Settings, SETTINGS_KEYS } from "./settings.js";

/** One value set by a dotted path, and where in the config that was asked for. */
export interface Change {
  readonly dotted: string;
  readonly value: unknown;
  readonly origin: Path;
}

/** Settings with changes applied. Each problem is placed at the change that caused it. */
export async function changed(
  resolver: Resolver,
  base: Settings,
  changes: readonly Change[],
): Promise<Checked<Settings>> {
  const { config, problems } = await applied(resolver, base, changes);
  const resolved = await resolver.resolve(config, base);
  const problemsWithout = memoised(async (omitted: Change) => {
    const others = changes.filter((change) => change !== omitted);
    return (await resolver.resolve((await applied(resolver, base, others)).config, base)).problems;
  });
  for (const problem of resolved.problems) {
    const { origin, dotted } = await causeOf(problem, changes, problemsWithout);
    const at = problem.path.join(".");
    problems.push({ ...problem, path: origin, message: at === dotted ? problem.message : `${at}: ${problem.message}` });
  }
  return { value: problems.some(({ warning }) => !warning) ? undefined : resolved.value, problems };
}

async function applied(
  resolver: Resolver,
  base: Settings,
  changes: readonly Change[],
): Promise<{ config: JsonObject; problems: Problem[] }> {
  let config = resolver.asWritten(base);
  const problems: Problem[] = [];
  for (const { dotted, value, origin } of changes) {
    const step = await caught(origin, async () => {
      const path = settingsPath(dotted, base);
      const next = path.length === 1 ? merged(config, { [dotted]: value }) : await resolver.change(config, path, value);
      const { agents } = next as JsonObject;
      const names = Object.keys(isObject(agents) ? agents : {});
      if (names.sort().join() !== Object.keys(base.agents).sort().join())
        throw new InputError("agents can be changed here, but not added or removed");
      return { value: next as JsonObject, problems: [] };
    });
    config = step.value ?? config;
    problems.push(...step.problems);
  }
  return { config, problems };
}

function settingsPath(dotted: string, { agents, rules }: Settings): string[] {
  const path = parsePath(dotted, typeNamesIn(rules));
  const [section, name] = path;
  if (!SETTINGS_KEYS.includes(section)) {
    throw new InputError(`only ${listOf(SETTINGS_KEYS)} can be changed here${typoHint(section, SETTINGS_KEYS)}`);
  }
  if (section === "agents" && name !== undefined && !Object.hasOwn(agents, name)) {
    throw new InputError(`unknown agent ${quoted(name)}; ${suggestion(name, Object.keys(agents))}`);
  }
  return path;
}

/** Of the changes nearest to a problem's path, the last one without which there is no problem at that path. */
async function causeOf(
  { path }: Problem,
  changes: readonly Change[],
  problemsWithout: (change: Change) => Promise<readonly Problem[]>,
): Promise<Change> {
  const sharedKeys = ({ dotted }: Change): number => {
    const apart = dotted.split(".").findIndex((key, i) => key !== String(path[i]));
    return apart < 0 ? Infinity : apart;
  };
  const most = Math.max(...changes.map(sharedKeys));
  const nearest = changes.filter((change) => sharedKeys(change) === most).reverse();
  if (nearest.length === 1) return nearest[0];
  for (const change of nearest)
    if ((await problemsWithout(change)).every((other) => other.path.join() !== path.join())) return change;
  return nearest[0];
}
