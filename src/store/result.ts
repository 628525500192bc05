import { z } from "zod";
import type { Cell } from "../contract/table.js";
import { type Answer, answerSchema } from "../output/answer.js";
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
  /** These two are absent in what the first release wrote. */
  answers: z.array(answerSchema).optional(),
  display: z.array(z.union([z.string(), answerSchema, tableSchema])).optional(),
  findings: z.array(z.string()).optional(),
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

/** The first release stored each finding as one text. */
export const answersIn = ({ answers, findings = [] }: Result): readonly Answer[] =>
  answers ?? findings.map((headline) => ({ headline, advice: null, evidence: "", sure: true }));
