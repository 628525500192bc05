import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { pluginHashes } from "../config/match.js";
import type { Config, Plan } from "../config/plan.js";
import { commonAgentSchema, configSchema } from "../config/schema.js";
import type { Settings } from "../config/settings.js";
import type { Variant } from "../config/variants.js";
import { InputError } from "../core/errors.js";
import type { Cell } from "../core/table.js";
import { formatVersion } from "../core/version.js";
import { tallySchema } from "../runner/tally-schema.js";
import { transcriptSchema } from "../runner/transcript.js";
import { type Manifest, MANIFEST, readManifest, RESULT, STAGE } from "./manifest.js";
import { readVersioned } from "./versioned.js";

const isCell = (cell: unknown): boolean => cell === null || typeof cell === "string" || typeof cell === "number";
const object = z.record(z.string(), z.unknown());
const agents = z.record(z.string(), commonAgentSchema);

/** What was played: all that a reader needs of the plan, without loading its game. */
export const subjectSchema = z.object({
  config: configSchema.extend({ name: z.string(), agents }),
  game: z.object({
    name: z.string(),
    metrics: z.array(z.string()),
    points: z.string().optional(),
    charts: z.array(z.object({ table: z.string(), title: z.string(), by: z.string(), total: z.string() })),
  }),
  plugins: z.record(z.string(), z.string()),
  /** Of its settings, each has those that differ from the config's. */
  variants: z.array(
    z.object({
      name: z.string(),
      family: z.string(),
      swept: z.record(z.string(), z.custom<Cell>(isCell)),
      rules: object.optional(),
      agents: agents.optional(),
      randomOpening: z.number().int().min(0).optional(),
    }),
  ),
});

const matchupSchema = z.object({
  variant: z.string(),
  agent: z.string(),
  opponent: z.string(),
  /** The number in games.csv of its first game. */
  firstGame: z.number().int(),
  distinctGames: z.number(),
  /** Only a shard's has its sketch, for merging. */
  tally: tallySchema,
});

const resultSchema = subjectSchema.extend({
  playVersion: z.number(),
  study: z.string(),
  findings: z.array(z.string()),
  warnings: z.array(z.string()),
  /** What only this kind of study has. */
  details: object,
  matchups: z.array(matchupSchema),
  games: z.array(transcriptSchema.extend({ title: z.string() })),
  tables: z.array(
    z.object({
      name: z.string(),
      columns: z.array(z.string()),
      rows: z.custom<Cell[][]>(
        (rows) => Array.isArray(rows) && rows.every((row) => Array.isArray(row) && row.every(isCell)),
      ),
    }),
  ),
});

type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

export type Subject = Omit<DeepReadonly<z.output<typeof subjectSchema>>, "config"> & { readonly config: Config };
export type PlayedMatchup = z.output<typeof matchupSchema>;
/** result.json: everything that `report`, `compare` and `merge` take their figures from. */
export type Result = Subject & DeepReadonly<Omit<z.output<typeof resultSchema>, keyof Subject>>;
export type TellingGame = Result["games"][number];

export function subjectOf(plan: Plan): Subject {
  const { config, game } = plan;
  const charts = game.bookkeeping?.tables.map(({ name, chart }) => ({ table: name, ...chart })) ?? [];
  const variants = plan.variants.map(({ settings: { rules, agents, randomOpening }, ...labels }) => {
    const changed = Object.entries(agents).filter(([name, agent]) => agent !== config.agents[name]);
    return {
      ...labels,
      rules: rules === config.rules ? undefined : rules,
      agents: changed.length === 0 ? undefined : Object.fromEntries(changed),
      randomOpening: randomOpening === config.randomOpening ? undefined : randomOpening,
    };
  });
  const { name, metrics, points } = game;
  return {
    config,
    game: { name, metrics, points, charts },
    plugins: pluginHashes(plan),
    variants: variants as Subject["variants"],
  };
}

export function variantsOf({ config, variants }: Subject): Variant[] {
  return variants.map(({ name, family, swept, rules = config.rules, agents, randomOpening = config.randomOpening }) => {
    return {
      name,
      family,
      swept,
      settings: { rules, agents: { ...config.agents, ...agents }, randomOpening } as Settings,
    };
  });
}

/** In pieces, a row or a matchup to a line: the whole may be too long for one text. */
export function* resultText(result: Result): Generator<string> {
  function* list(items: readonly unknown[], write: (item: never) => Iterable<string>): Generator<string> {
    yield "[";
    for (const [i, item] of items.entries()) yield* [i === 0 ? "\n" : ",\n", ...write(item as never)];
    yield "]";
  }
  const plain = (value: unknown): string[] => [JSON.stringify(value)];
  const { tables, ...rest } = result;
  yield `{"formatVersion":${formatVersion}`;
  for (const [key, value] of Object.entries(rest)) {
    yield `,\n"${key}":`;
    yield* Array.isArray(value) ? list(value, plain) : plain(value);
  }
  yield `,\n"tables":[`;
  for (const [i, { name, columns, rows }] of tables.entries()) {
    yield `${i === 0 ? "" : ","}\n{"name":${JSON.stringify(name)},"columns":${JSON.stringify(columns)},"rows":`;
    yield* list(rows, plain);
    yield "}";
  }
  yield "]}\n";
}

export interface Stored {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly result: Result;
}

/** Opens a finished output folder. It loads no code. */
export async function readStored(folder: string): Promise<Stored> {
  const manifest = await readManifest(join(folder, MANIFEST));
  if (!manifest) {
    if (existsSync(join(folder, STAGE)))
      throw new InputError(`${folder} holds an unfinished run; finish it with --resume`);
    throw new InputError(
      existsSync(folder)
        ? `${folder} is no output folder of sparring: it has no ${MANIFEST}`
        : `there is no folder ${folder}`,
    );
  }
  return {
    folder,
    manifest,
    result: (await readVersioned(join(folder, RESULT), "a result of sparring", resultSchema)) as Result,
  };
}
