import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import type { Game, Problem } from "../core/game.js";
import { isObject, type JsonObject, type Path } from "../core/json.js";
import { grouped, quoted, suggestion } from "../core/text.js";
import { Catalog } from "./catalog.js";
import { parsePath, withValue } from "./dotted.js";
import { JsonDocument } from "./jsonc.js";
import { LIMITS } from "./limits.js";
import { type Matchup, matchupsOf, referenceProblems } from "./matchups.js";
import { mapFiles, relativePath } from "./paths.js";
import { configSchema, type ParsedConfig } from "./schema.js";
import { caught, Resolver, type Settings } from "./settings.js";
import { Sheets } from "./sheets.js";
import { Source } from "./source.js";
import { validate } from "./validate.js";
import { countVariants, expand, type Variant } from "./variants.js";

/** A config with everything filled in. It is itself a valid config. */
export type Config = Omit<ParsedConfig, "$schema" | "extends" | "name" | keyof Settings> &
  Settings & { readonly name: string };

/** A config that has been checked, and all that follows from it. */
export interface Plan {
  readonly config: Config;
  readonly game: Game;
  readonly variants: readonly Variant[];
  readonly matchups: readonly Matchup[];
  readonly warnings: readonly string[];
  readonly source: Source;
  readonly catalog: Catalog;
  readonly resolver: Resolver;
}

/** A value that the command line or a caller lays over the config. `flag` is how to name that in a message. */
export interface Override {
  readonly dotted: string;
  readonly value: unknown;
  readonly flag: string;
}

/** Reads `PATH=VALUE`. The value is JSON, or else plain text. */
export function parseSet(text: string): Override {
  const flag = `--set ${text}`;
  const at = text.indexOf("=");
  if (at < 0) throw new InputError(`${flag}: expected PATH=VALUE, such as rules.rounds=10`);
  const written = text.slice(at + 1).trim();
  const isJson = /^[[{"]|^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null)$/.test(written);
  const document = isJson ? new JsonDocument(written, flag) : undefined;
  if (document?.errors.length) throw new InputError(document.errors.join("\n"));
  return {
    dotted: text.slice(0, at),
    value: document ? document.value : /^[-+]?\d*\.\d+$/.test(written) ? Number(written) : written,
    flag,
  };
}

/** Throws an `InputError` with every problem that it finds. */
export async function loadPlan(config: string | object, overrides: readonly Override[] = []): Promise<Plan> {
  const source = await Source.read(config);
  const catalog = Catalog.at(source.folder);
  const sheets = new Sheets(source);
  const resolverOf = async ({ game }: JsonObject): Promise<Resolver> =>
    new Resolver(await catalog.game(String(game)), catalog, sheets);
  for (const override of overrides) await apply(override, source, resolverOf);

  const written = source.value;
  const parsed = validate(configSchema, written);
  const problems = [...parsed.problems, ...sizeProblems(written)];
  if (problems.length > parsed.problems.length) source.refuse(problems);
  problems.push(...referenceProblems(written));

  const found = await caught(["game"], async () => ({
    value: typeof written.game === "string" ? await resolverOf(written) : undefined,
    problems: [],
  }));
  const resolver = found.value;
  const base = await resolver?.resolve(written);
  const shape =
    parsed.value ??
    configSchema.safeParse({ game: "", agents: {}, variants: written.variants, sweep: written.sweep }).data;
  const count = shape && countVariants(shape);
  problems.push(...found.problems, ...(base?.problems ?? []), ...(count?.problems ?? []));

  const matchups = parsed.value ? matchupsOf(parsed.value.matchups, Object.keys(parsed.value.agents)) : [];
  const total = matchups.length * (count?.value ?? 0);
  if (total > LIMITS.matchups) {
    const message = `${grouped(total)} matchups over all variants are more than the limit of ${grouped(LIMITS.matchups)}`;
    source.refuse([...problems, { path: ["matchups"], message }]);
  }
  const expansion =
    resolver && base?.value && shape && count?.value
      ? await expand(resolver, base.value, shape, source.variantNames())
      : undefined;
  problems.push(...(expansion?.problems ?? []));
  source.refuse(problems);
  if (!parsed.value || !resolver || !base?.value || !expansion)
    throw new Error("a config was refused without a reason");

  const { name = source.defaultName, games, ...rest } = parsed.value;
  delete rest.$schema;
  const warnings = [...sheets.notices, ...problems.slice(0, 20).map((problem) => source.describe(problem))];
  return {
    config: { name, ...rest, ...base.value, games: games + (games % 2) },
    game: resolver.game,
    variants: expansion.variants,
    matchups,
    warnings: [...new Set(warnings)],
    source,
    catalog,
    resolver,
  };
}

function sizeProblems({ agents }: JsonObject): Problem[] {
  const count = isObject(agents) ? Object.keys(agents).length : 1;
  if (count > LIMITS.agents)
    return [{ path: ["agents"], message: `${grouped(count)} agents are more than the limit of ${LIMITS.agents}` }];
  return count === 0
    ? [{ path: ["agents"], message: 'expected at least one, such as { "random": { "type": "random" } }' }]
    : [];
}

async function apply(
  { dotted, value: given, flag }: Override,
  source: Source,
  resolverOf: (config: JsonObject) => Promise<Resolver>,
): Promise<void> {
  try {
    const path = parsePath(dotted);
    if (path[0] === "extends") throw new InputError("it comes too late: `extends` is read first");
    const names = Object.keys(isObject(source.value.agents) ? source.value.agents : {});
    if (
      path[0] === "agents" &&
      !names.includes(path[1]) &&
      (path.length > 2 ? path[2] !== "type" : path.length === 2 && given === null)
    ) {
      throw new InputError(`unknown agent ${quoted(path[1])}; ${suggestion(path[1], names)}`);
    }
    // On the command line, a file is first looked for from the working folder.
    const value = mapFiles(
      given,
      (file) => (existsSync(file) ? relativePath(source.folder, resolve(file)) : file),
      path,
    );
    const resolver = await resolverOf(source.value).catch(() => undefined);
    source.value = resolver
      ? await resolver.change(source.value, path, value)
      : (withValue(source.value, path, value) as JsonObject);
    const fresh = (other: Path): boolean =>
      other.length >= path.length && path.every((key, i) => key === String(other[i]));
    const leadsThere = (other: Path): boolean => other.length > 0 && other.every((key, i) => String(key) === path[i]);
    source.layers.push({ placeOf: (other) => (fresh(other) ? flag : undefined) });
    source.layers.unshift({ placeOf: (other) => (leadsThere(other) ? flag : undefined) });
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${flag}: ${messageOf(error)}`) : error;
  }
}
