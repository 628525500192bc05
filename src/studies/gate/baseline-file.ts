import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../contract/errors.js";
import { ruleModuleIn } from "../../games/registry.js";
import { withoutArguments } from "../../match/arguments.js";
import { type MatchSpec, playersOf } from "../../match/spec.js";
import { pairsSchema } from "../../runner/tally/schema.js";
import type { Tally } from "../../runner/tally/tally.js";
import { assertWritable, replaceFile } from "../../store/files.js";
import { assertMarked } from "../../store/ownership.js";
import { readVersioned } from "../../store/versioned.js";
import { mapValues } from "../../util/json.js";
import { formatVersion } from "../../util/version.js";

const KIND = "sparring baseline";

export const MOST_DIGEST_GAMES = 4000;

/** Loose, like the file's, so that an update keeps a note that the user has added. */
const entrySchema = z.looseObject({
  variant: z.string(),
  agent: z.string(),
  opponent: z.string(),
  /** For people; the test works from `pairs`. */
  games: z.number(),
  score: z.number(),
  pairs: pairsSchema.refine((pairs) => pairs.some((count) => count > 0)),
  /** Of the first `digestGames` games under `seed`. */
  digest: z.string(),
  digestGames: z.number().int().min(2).max(MOST_DIGEST_GAMES).multipleOf(2),
  seed: z.number().int(),
  swapSeats: z.boolean(),
  conditions: z.record(z.string(), z.unknown()),
});

const fileSchema = z.looseObject({ kind: z.literal(KIND), results: z.array(entrySchema) });

export type BaselineEntry = z.output<typeof entrySchema>;

/** What was played, to tell a reader what has changed since. */
export function conditionsOf(match: MatchSpec, seats = 2): Record<string, unknown> {
  const { game, rules, randomOpening, swapSeats, starts, plugins } = match;
  const content = (path: string): object | undefined =>
    Object.hasOwn(plugins, path) ? { content: plugins[path] } : undefined;
  const [agent, opponent, others] = playersOf(match).agents.map((spec) => ({
    ...withoutArguments(spec),
    ...content(spec.type),
  }));
  const conditions = { game, ...content(game), rules, agent, opponent, randomOpening, swapSeats, starts };
  const ruleModule = content(ruleModuleIn(game, rules) ?? "");
  return JSON.parse(
    JSON.stringify({
      ...conditions,
      ...(seats !== 2 && { seats }),
      ...(seats > 2 && { others }),
      "module of the rules": ruleModule,
    }),
  ) as Record<string, unknown>;
}

/** Changes if any move, result or metric of these games does. */
export function digestOf({ pairs, sketch, series }: Tally): string {
  const sums = mapValues(series, ({ sum, squares }) => [sum, squares]);
  return createHash("sha256")
    .update(JSON.stringify([pairs, sketch, sums]))
    .digest("hex")
    .slice(0, 32);
}

export async function readBaseline(file: string): Promise<BaselineEntry[]> {
  if (!existsSync(file))
    throw new InputError(`there is no baseline ${file}; write it with \`sparring gate --update\`, and commit it`);
  return (await readVersioned(file, "baseline", fileSchema)).results;
}

export const isSameMatchup = (a: Pick<BaselineEntry, "variant" | "agent" | "opponent">, b: typeof a): boolean =>
  a.variant === b.variant && a.agent === b.agent && a.opponent === b.opponent;

/** The entries that an update must keep or replace. It refuses a file that is no baseline, or a newer one. */
export async function readForUpdate(file: string): Promise<BaselineEntry[]> {
  await assertMarked(file, [new RegExp(KIND)]);
  await assertWritable(file);
  return existsSync(file) ? readBaseline(file) : [];
}

export async function writeBaseline(file: string, results: readonly BaselineEntry[]): Promise<void> {
  const old = existsSync(file) && (await readVersioned(file, "baseline", fileSchema));
  const text = JSON.stringify({ ...old, kind: KIND, formatVersion, results }, null, 2);
  return replaceFile(
    file,
    `${text.replace(/\[\n[\s\d,]+\]/g, (numbers) => numbers.replace(/\s+/g, "").replaceAll(",", ", "))}\n`,
  );
}
