import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../contract/errors.js";
import { tallySchema } from "../runner/tally/schema.js";
import type { Tally } from "../runner/tally/tally.js";
import { isObject } from "../util/json.js";
import { LIMITS } from "../util/limits.js";
import { type Manifest, MANIFEST, PARTIAL, readManifest, RESULT } from "./manifest.js";
import { matchupSchema, type Result, resultSchema } from "./result.js";
import { readVersioned } from "./versioned.js";

export interface Stored {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly result: Result;
}

/** How many of a table's rows a reader needs, by the table's name. */
type RowsWanted = (table: string) => number;

const NO_ROWS: RowsWanted = () => 0;
export const ALL_ROWS: RowsWanted = () => Infinity;
/** The tables that grow most are those of a run, of which a report draws only the first rows. */
export const ROWS_TO_DRAW: RowsWanted = (table) =>
  ["summary", "endings", "rounds", "lanes", "units", "procedures"].includes(table) ? 5000 : 2 * LIMITS.matchups;

/** As objects, the tallies of a large sweep take five times the memory. So each stays a text, and is parsed when read. */
const compactMatchupSchema = matchupSchema
  .extend({ tally: z.string().refine((text) => tallySchema.safeParse(JSON.parse(text)).success) })
  .transform(({ tally: text, ...labels }) => ({
    ...labels,
    get tally(): Tally {
      return JSON.parse(text) as Tally;
    },
  }));

const compactResultSchema = resultSchema.extend({ matchups: z.array(compactMatchupSchema) });

/** A result may be too long for one string, so it is streamed. Rows that aren't wanted are only counted. */
async function parseResult(file: string, wanted: RowsWanted): Promise<unknown> {
  const { JSONParser } = await import("@streamparser/json");
  const parser = new JSONParser({ paths: ["$", "$.matchups.*.tally", "$.tables.*.rows.*"] });
  let result: unknown;
  parser.onValue = ({ value, parent, stack }) => {
    const table: unknown = stack.at(-1)?.value;
    if (!parent) result = value;
    else if (!Array.isArray(parent)) parent.tally = JSON.stringify(value);
    else if (isObject(table) && parent.length > wanted(String(table.name))) {
      parent.pop();
      table.moreRows = Number(table.moreRows ?? 0) + 1;
    }
  };
  for await (const chunk of createReadStream(file)) parser.write(chunk as Buffer);
  if (!parser.isEnded) parser.end();
  return result;
}

/** Opens a finished output folder. It loads no code. */
export async function readStored(folder: string, wanted = NO_ROWS): Promise<Stored> {
  const manifest = await readManifest(join(folder, MANIFEST));
  if (!existsSync(folder)) throw new InputError(`there is no folder ${folder}`);
  if (!manifest && existsSync(join(folder, PARTIAL)))
    throw new InputError(`${folder} holds an unfinished run; finish it with --resume`);
  if (!manifest) throw new InputError(`${folder} is no output folder of sparring: it has no ${MANIFEST}`);
  if (!existsSync(join(folder, RESULT)))
    throw new InputError(`${folder} has no ${RESULT}: it was changed or deleted, or these are the files of an export`);
  const parse = (file: string): Promise<unknown> => parseResult(file, wanted);
  const result = await readVersioned(join(folder, RESULT), "result", compactResultSchema, parse);
  return { folder, manifest, result: result as Result };
}
