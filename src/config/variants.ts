import type { Problem } from "../contract/game.js";
import type { Cell } from "../contract/table.js";
import { choiceShown } from "../match/arguments.js";
import { LIMITS } from "../util/limits.js";
import { grouped, quoted } from "../util/text.js";
import { type Change, changed } from "./changes.js";
import { matchupsOf } from "./matchups.js";
import type { Source } from "./read/source.js";
import type { Resolver } from "./resolve/resolver.js";
import { configSchema, type ParsedConfig } from "./schema/config.js";
import type { Checked } from "./schema/validate.js";
import type { Settings } from "./settings.js";
import type { Shape } from "./shape.js";

export interface Variant {
  readonly name: string;
  /** The name of the config's variant that it comes from, before any sweep. */
  readonly family: string;
  /** The value of each swept path. */
  readonly swept: Readonly<Record<string, Cell>>;
  readonly settings: Settings;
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
function countVariants({ variants = {}, sweep = {} }: ParsedConfig): Checked<number> {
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
  return problems.length > 0 ? { problems } : { value: count, problems };
}

/** The variants of a config. Without `base`, whose absence other problems explain, it only counts them. */
export async function expandVariants(
  source: Source,
  { written, parsed }: Shape,
  base?: { resolver: Resolver; settings: Settings },
): Promise<Checked<Variant[]>> {
  // Their problems are shown along with any in the rest of the config.
  const config =
    parsed ?? configSchema.safeParse({ game: "", agents: {}, variants: written.variants, sweep: written.sweep }).data;
  if (!config) return { problems: [] };
  const { value: count = 0, problems } = countVariants(config);
  const total = parsed ? count * matchupsOf(parsed.matchups, Object.keys(parsed.agents)).length : 0;
  if (total > LIMITS.matchups) {
    const message = `${grouped(total)} matchups over all variants are more than the limit of ${grouped(LIMITS.matchups)}`;
    problems.push({ path: ["matchups"], message });
  }
  if (!base || problems.length > 0) return { problems };
  return expand(base.resolver, base.settings, config, source.variantNames());
}

/** Every variant times every combination of swept values, the last axis changing fastest. */
async function expand(
  resolver: Resolver,
  base: Settings,
  { variants = {}, sweep = {} }: ParsedConfig,
  names: readonly string[],
): Promise<Checked<Variant[]>> {
  let points: Change[][] = [[]];
  for (const [dotted, axis] of Object.entries(sweep)) {
    const values = Array.isArray(axis)
      ? axis
      : Array.from({ length: countOf(axis) }, (_, i) => stepped(axis.from, i, axis.step));
    points = points.flatMap((point) => values.map((value) => [...point, { dotted, value, origin: ["sweep", dotted] }]));
  }
  const expanded = new Map<string, Variant>();
  const problems = new Map<string, Problem>();
  for (const family of names.length > 0 ? names : [undefined]) {
    const own = family === undefined ? [] : Object.entries(variants[family]);
    const changes = own.map(([dotted, value]) => ({ dotted, value, origin: ["variants", family ?? "", dotted] }));
    for (const point of points) {
      const all = [...changes, ...point];
      const { value: settings, problems: found } =
        all.length > 0 ? await changed(resolver, base, all) : { value: base, problems: [] };
      const swept = Object.fromEntries(
        point.map(({ dotted, value }) => [dotted, cellOf(choiceShown(dotted, value, [sweep[dotted]].flat()))]),
      );
      const parts = Object.entries(swept).map((entry) => entry.join("="));
      if (family !== undefined) parts.unshift(family);
      const name = parts.length > 0 ? parts.join(", ") : "default";
      const place = point[0]?.origin ?? ["variants", name];
      if (expanded.has(name)) found.push({ path: place, message: `two variants would be named ${quoted(name)}` });
      if (name.trim() === "") found.push({ path: place, message: "a variant needs a name" });
      for (const problem of found) problems.set(JSON.stringify(problem), problem);
      if (settings) expanded.set(name, { name, family: family ?? "default", swept, settings });
    }
  }
  return { value: [...expanded.values()], problems: [...problems.values()] };
}
