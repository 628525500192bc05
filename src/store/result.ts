import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../contract/errors.js";
import type { Cell } from "../contract/table.js";
import { answerSchema } from "../output/answer.js";
import { tallySchema } from "../runner/tally/schema.js";
import { transcriptSchema } from "../runner/transcript.js";
import { formatVersion } from "../util/version.js";
import { type Manifest, MANIFEST, PARTIAL, readManifest, RESULT } from "./manifest.js";
import { type DeepReadonly, isCell, type StoredPlan, storedPlanSchema } from "./stored-plan.js";
import { readVersioned } from "./versioned.js";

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

const resultSchema = storedPlanSchema.extend({
  playVersion: z.number(),
  study: z.string(),
  /** Absent in what the first release wrote. */
  answers: z.array(answerSchema).optional(),
  findings: z.array(z.string()),
  warnings: z.array(z.string()),
  /** What only this kind of study has. */
  details: z.record(z.string(), z.unknown()),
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
export type PlayedMatchup = z.output<typeof matchupSchema>;
/** result.json: everything that `report`, `compare` and `merge` take their figures from. */
export type Result = StoredPlan & DeepReadonly<Omit<z.output<typeof resultSchema>, keyof StoredPlan>>;
export type ExampleGame = Result["games"][number];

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
    if (existsSync(join(folder, PARTIAL)))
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
