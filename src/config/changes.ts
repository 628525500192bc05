import { InputError } from "../contract/errors.js";
import type { Problem } from "../contract/game.js";
import { isObject, type JsonObject, type Path } from "../util/json.js";
import { listOf, quoted, suggestion } from "../util/text.js";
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

/** Settings with changes applied. Each problem is placed at the change that most likely caused it. */
export async function changed(
  resolver: Resolver,
  base: Settings,
  changes: readonly Change[],
): Promise<Checked<Settings>> {
  let config = resolver.asWritten(base);
  const problems: Problem[] = [];
  for (const { dotted, value, origin } of changes) {
    const step = await caught(origin, async () => {
      const path = settingsPath(dotted, base);
      const next = path.length === 1 ? merged(config, { [dotted]: value }) : await resolver.change(config, path, value);
      const { agents } = next as JsonObject;
      if (
        Object.keys(isObject(agents) ? agents : {})
          .sort()
          .join() !== Object.keys(base.agents).sort().join()
      ) {
        throw new InputError("agents can be changed here, but not added or removed");
      }
      return { value: next as JsonObject, problems: [] };
    });
    config = step.value ?? config;
    problems.push(...step.problems);
  }
  const resolved = await resolver.resolve(config, base);
  problems.push(...resolved.problems.map((problem) => blamed(problem, changes)));
  return problems.some(({ warning }) => !warning)
    ? { value: undefined, problems }
    : { value: resolved.value, problems };
}

function settingsPath(dotted: string, { agents, rules }: Settings): string[] {
  const path = parsePath(dotted, typeNamesIn(rules));
  const [section, name] = path;
  if (!SETTINGS_KEYS.includes(section)) {
    const nearest = suggestion(section, SETTINGS_KEYS);
    throw new InputError(
      `only ${listOf(SETTINGS_KEYS)} can be changed here${nearest.endsWith("?") ? `; ${nearest}` : ""}`,
    );
  }
  if (section === "agents" && name !== undefined && !Object.hasOwn(agents, name)) {
    throw new InputError(`unknown agent ${quoted(name)}; ${suggestion(name, Object.keys(agents))}`);
  }
  return path;
}

function blamed(problem: Problem, changes: readonly Change[]): Problem {
  const shared = ({ dotted }: Change): number => {
    const apart = dotted.split(".").findIndex((key, i) => key !== String(problem.path[i]));
    return apart < 0 ? Infinity : apart;
  };
  const named = ({ dotted }: Change): number => Number(problem.message.includes(dotted.split(".").at(-1) ?? "")) / 2;
  const culprit = changes.reduce((best, change) =>
    shared(change) + named(change) >= shared(best) + named(best) ? change : best,
  );
  const at = problem.path.join(".");
  return {
    ...problem,
    path: culprit.origin,
    message: at === culprit.dotted ? problem.message : `${at}: ${problem.message}`,
  };
}
