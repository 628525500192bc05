import type { Game, Problem } from "../contract/game.js";
import type { Matchup } from "../match/spec.js";
import { Catalog } from "../plugins/catalog.js";
import { isObject, type JsonObject } from "../util/json.js";
import { LIMITS } from "../util/limits.js";
import { grouped } from "../util/text.js";
import { caught } from "./caught.js";
import { matchupsOf, referenceProblems } from "./matchups.js";
import { applyOverride, type Override } from "./overrides.js";
import { Sheets } from "./read/sheets.js";
import { Source } from "./read/source.js";
import { Resolver } from "./resolver.js";
import { configSchema, type ParsedConfig } from "./schema/config.js";
import { validate } from "./schema/validate.js";
import type { Settings } from "./settings.js";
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

/** Throws an `InputError` with every problem that it finds. */
export async function loadPlan(config: string | object, overrides: readonly Override[] = []): Promise<Plan> {
  const source = await Source.read(config);
  const catalog = Catalog.at(
    source.folder,
    () => configSchema.shape.moveTimeout.safeParse(source.value.moveTimeout).data ?? 0,
  );
  const sheets = new Sheets(source);
  const resolverOf = async ({ game }: JsonObject): Promise<Resolver> =>
    new Resolver(await catalog.game(String(game)), catalog, sheets);
  for (const override of overrides) await applyOverride(override, source, resolverOf);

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
