import { z } from "zod";
import type { Cell } from "../contract/table.js";
import { answerSchema } from "../output/answer.js";
import { tallySchema } from "../runner/tally/schema.js";
import { transcriptSchema } from "../runner/transcript.js";
import { formatVersion } from "../util/version.js";
import { type DeepReadonly, isCell, type StoredPlan, storedPlanSchema } from "./stored-plan.js";

/** The matchups of a study that get example games. */
export const MATCHUPS_WITH_EXAMPLES = 20;

export const matchupSchema = z.object({
  variant: z.string(),
  agent: z.string(),
  opponent: z.string(),
  /** The number in games.csv of its first game. */
  firstGame: z.number().int(),
  distinctGames: z.number(),
  /** Only a shard's has its sketch, for merging. */
  tally: tallySchema,
});

const tableSchema = z.object({
  name: z.string(),
  columns: z.array(z.string()),
  rows: z.custom<Cell[][]>(
    (rows) => Array.isArray(rows) && rows.every((row) => Array.isArray(row) && row.every(isCell)),
  ),
  moreRows: z.number().optional(),
});

export const resultSchema = storedPlanSchema.extend({
  playVersion: z.number(),
  study: z.string(),
  answers: z.array(answerSchema),
  display: z.array(z.union([z.string(), answerSchema, tableSchema])),
  warnings: z.array(z.string()),
  /** What only this kind of study has. */
  details: z.record(z.string(), z.unknown()),
  matchups: z.array(matchupSchema),
  games: z.array(transcriptSchema.extend({ title: z.string() })),
  tables: z.array(tableSchema),
});
export type PlayedMatchup = z.output<typeof matchupSchema>;
/** result.json: everything that `report`, `compare` and `merge` take their figures from. */
export type Result = StoredPlan & DeepReadonly<Omit<z.output<typeof resultSchema>, keyof StoredPlan>>;
export type ExampleGame = Result["games"][number];

/** In pieces, as the whole may be too long for one string. Each item of a list has a line. */
export function* resultText({ tables, ...rest }: Result): Generator<string> {
  yield `{"formatVersion":${formatVersion}`;
  for (const [key, value] of Object.entries(rest)) {
    yield `,\n"${key}":`;
    yield* Array.isArray(value) ? listText(value) : [JSON.stringify(value)];
  }
  yield `,\n"tables":[`;
  for (const [i, { name, columns, rows }] of tables.entries()) {
    yield `${i === 0 ? "" : ","}\n{"name":${JSON.stringify(name)},"columns":${JSON.stringify(columns)},"rows":`;
    yield* listText(rows);
    yield "}";
  }
  yield "]}\n";
}

function* listText(items: readonly unknown[]): Generator<string> {
  yield "[";
  for (const [i, item] of items.entries()) yield `${i === 0 ? "" : ","}\n${JSON.stringify(item)}`;
  yield "]";
}
