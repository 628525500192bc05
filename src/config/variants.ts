import { InputError } from "../core/errors.js";
import type { Problem } from "../core/game.js";
import { isObject, type JsonObject, type Path } from "../core/json.js";
import type { Cell } from "../core/table.js";
import { grouped, listOf, quoted, suggestion } from "../core/text.js";
import { parsePath } from "./dotted.js";
import { LIMITS } from "./limits.js";
import { merged } from "./merge.js";
import type { ParsedConfig } from "./schema.js";
import { caught, type Resolver, type Settings, SETTINGS_KEYS } from "./settings.js";
import type { Checked } from "./validate.js";

export interface Variant {
  readonly name: string;
  /** The name of the config's variant that it comes from, before any sweep. */
  readonly family: string;
  /** The value of each swept path. */
  readonly swept: Readonly<Record<string, Cell>>;
  readonly settings: Settings;
}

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
  let config: JsonObject = { ...base };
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

function settingsPath(dotted: string, { agents }: Settings): string[] {
  const path = parsePath(dotted);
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

type Sweep = NonNullable<ParsedConfig["sweep"]>;

/** Twelve digits, so that 0.1 + 2 × 0.1 is 0.3. */
export function stepped(from: number, steps: number, step: number): number {
  const value = from + steps * step;
  return Math.abs(value) < Math.abs(step) * 1e-9 ? 0 : Number(value.toPrecision(12));
}

function countOf(axis: Sweep[string]): number {
  return Array.isArray(axis) ? axis.length : Math.floor((axis.to - axis.from) / axis.step + 1e-9) + 1;
}

export function cellOf(value: unknown): Cell {
  return typeof value === "number" || typeof value === "string" ? value : JSON.stringify(value);
}

/** How many variants there are, or why there can't be any. It expands nothing, so it is quick. */
export function countVariants({ variants = {}, sweep = {} }: ParsedConfig): Checked<number> {
  const problems: Problem[] = [];
  let count = Math.max(1, Object.keys(variants).length);
  for (const [dotted, axis] of Object.entries(sweep)) {
    const report = (message: string): number => problems.push({ path: ["sweep", dotted], message });
    if (!Array.isArray(axis) && (axis.step === 0 || countOf(axis) < 1)) report('"step" must lead from "from" to "to"');
    else count *= countOf(axis);
    if (Array.isArray(axis) && new Set(axis.map((value) => String(cellOf(value)))).size < axis.length) {
      report("a value is listed twice; if that comes of decimal commas, write points");
    }
  }
  if (count > LIMITS.variants) {
    const message = `${grouped(Math.min(count, 1e15))} variants are more than the limit of ${grouped(LIMITS.variants)}`;
    problems.push({ path: [Object.keys(sweep).length > 0 ? "sweep" : "variants"], message });
  }
  return problems.length > 0 ? { value: undefined, problems } : { value: count, problems };
}

/** Every variant times every combination of swept values, the last axis changing fastest. */
export async function expand(
  resolver: Resolver,
  base: Settings,
  { variants = {}, sweep = {} }: ParsedConfig,
  names: readonly string[],
): Promise<{ variants: Variant[]; problems: Problem[] }> {
  const points = Object.entries(sweep).reduce<Change[][]>(
    (partial, [dotted, axis]) => {
      const values = Array.isArray(axis)
        ? axis
        : Array.from({ length: countOf(axis) }, (_, i) => stepped(axis.from, i, axis.step));
      return partial.flatMap((point) =>
        values.map((value) => [...point, { dotted, value, origin: ["sweep", dotted] }]),
      );
    },
    [[]],
  );
  const expanded = new Map<string, Variant>();
  const problems = new Map<string, Problem>();
  for (const family of names.length > 0 ? names : [undefined]) {
    const own = Object.entries(family === undefined ? {} : variants[family]);
    const changes = own.map(([dotted, value]): Change => ({
      dotted,
      value,
      origin: ["variants", family ?? "", dotted],
    }));
    for (const point of points) {
      const all = [...changes, ...point];
      const { value: settings, problems: found } =
        all.length > 0 ? await changed(resolver, base, all) : { value: base, problems: [] };
      const swept = Object.fromEntries(point.map(({ dotted, value }) => [dotted, cellOf(value)]));
      const parts = [
        ...(family === undefined ? [] : [family]),
        ...Object.entries(swept).map((entry) => entry.join("=")),
      ];
      const name = parts.length > 0 ? parts.join(", ") : "default";
      const place = point[0]?.origin ?? ["variants", name];
      if (expanded.has(name)) found.push({ path: place, message: `two variants would be named ${quoted(name)}` });
      if (name.trim() === "") found.push({ path: place, message: "a variant needs a name" });
      for (const problem of found) problems.set(JSON.stringify(problem), problem);
      if (settings) expanded.set(name, { name, family: family ?? "default", swept, settings });
    }
  }
  return { variants: [...expanded.values()], problems: [...problems.values()] };
}
