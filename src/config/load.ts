import type { Problem } from "../contract/game.js";
import { builtInGames } from "../games/registry.js";
import { outsideGameSchema, NEEDS_MOVES } from "../match/outside.js";
import { Catalog } from "../plugins/catalog.js";
import { packagePath } from "../plugins/find.js";
import { isObject, type JsonObject } from "../util/json.js";
import { LIMITS } from "../util/limits.js";
import { grouped } from "../util/text.js";
import { caught } from "./caught.js";
import { matchupsOf, referenceProblems } from "./matchups.js";
import { lockfileNotes, notesOn } from "./notes.js";
import { applyOverride, type Override } from "./overrides.js";
import type { Plan } from "./plan.js";
import { Sheets } from "./read/sheets.js";
import { Source } from "./read/source.js";
import { Resolver } from "./resolve/resolver.js";
import { configSchema, type ParsedConfig } from "./schema/config.js";
import { validate } from "./schema/validate.js";
import { configOfSheet, isSheetFile } from "./sheet-config.js";
import { checkedStart } from "./starts.js";
import { countVariants, expand } from "./variants.js";

/** Throws an `InputError` with every problem that it finds. An object may stand for a file, beside which its paths are meant. */
export async function loadPlan(
  config: string | object,
  overrides: readonly Override[] = [],
  standsFor?: string,
): Promise<Plan> {
  const isSheet = typeof config === "string" && isSheetFile(config);
  const source = await (isSheet ? Source.read(configOfSheet(config), config) : Source.read(config, standsFor));
  const catalog = Catalog.at(
    source.folder,
    () => configSchema.shape.moveTimeout.safeParse(source.value.moveTimeout).data ?? 0,
  );
  const sheets = new Sheets(source.folder);
  const resolverOf = async ({ game }: JsonObject): Promise<Resolver> =>
    new Resolver(await catalog.game(outsideGameSchema.safeParse(game).data ?? String(game)), catalog, sheets, source);
  for (const override of overrides) await applyOverride(override, source, resolverOf);

  const { game: named } = source.value;
  const packaged = typeof named === "string" && !builtInGames.has(named) && (await packagePath(source.folder, named));
  const written = packaged ? { ...source.value, game: packaged } : source.value;
  const parsed = validate(configSchema, written);
  const problems = [...parsed.problems, ...sizeProblems(written)];
  if (problems.length > parsed.problems.length) source.refuse(problems);
  problems.push(...referenceProblems(written));

  const found = await caught(["game"], async () => ({
    value:
      typeof written.game === "string" || outsideGameSchema.safeParse(written.game).success
        ? await resolverOf(written)
        : undefined,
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
  if (parsed.value && typeof parsed.value.game !== "string") problems.push(...outsideProblems(parsed.value));
  source.refuse(problems);
  if (!parsed.value || !resolver || !base?.value || !expansion)
    throw new Error("a config was refused without a reason");

  const { name = source.defaultName, games, ...rest } = parsed.value;
  delete rest.$schema;
  const warnings = [
    ...sheets.notices,
    ...resolver.agents.notices,
    ...problems.slice(0, 20).map((problem) => source.describe(problem)),
  ];
  const { variants } = expansion;
  const plan: Plan = {
    game: resolver.game,
    variants,
    matchups,
    source,
    catalog,
    resolver,
    config: { name, ...rest, ...base.value, games: games + (games % 2) },
    warnings: [...new Set(warnings)],
    notes: [...lockfileNotes(catalog), ...notesOn(resolver.game, source.value, variants[0].settings)],
    sheet: resolver.rules.sheetOf(variants[0].settings.rules)?.account,
    words: null,
  };
  if (rest.start === undefined) return plan;
  const start = await checkedStart(plan);
  source.refuse(start.problems);
  return { ...plan, config: { ...plan.config, start: start.value } };
}

const OWN_LUCK =
  'we make no moves in a game in another process; to vary its games, let it draw its luck from the "seed" that it is sent';

/** The keys that make no sense for a game in another process. */
function outsideProblems({ records, start, randomOpening, drawAfterMoves, output }: ParsedConfig): Problem[] {
  return Object.entries({ records, start, randomOpening, drawAfterMoves, "output.timeline": output.timeline }).flatMap(
    ([key, value]) =>
      value ? { path: key.split("."), message: key === "randomOpening" ? OWN_LUCK : NEEDS_MOVES } : [],
  );
}

function sizeProblems({ agents }: JsonObject): Problem[] {
  const count = isObject(agents) ? Object.keys(agents).length : 1;
  if (count > LIMITS.agents)
    return [{ path: ["agents"], message: `${grouped(count)} agents are more than the limit of ${LIMITS.agents}` }];
  return count === 0
    ? [{ path: ["agents"], message: 'expected at least one, such as { "random": { "type": "random" } }' }]
    : [];
}
