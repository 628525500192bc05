// A result may be hundreds of megabytes. `resultText` gives each row and each matchup a line, so they can be taken one by one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../contract/errors.js";
import { withoutArguments } from "../match/arguments.js";
import { outsideName } from "../match/outside.js";
import type { Tally } from "../runner/tally/tally.js";
import { LIMITS } from "../util/limits.js";
import { type Manifest, MANIFEST, PARTIAL, readManifest, RESULT } from "./manifest.js";
import { matchupSchema, type PlayedMatchup, type Result, resultSchema } from "./result.js";
import { readVersioned } from "./versioned.js";

export interface Stored {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly result: Result;
}

/** How many of a table's rows a reader needs, by the table's name. */
export type RowsWanted = (table: string) => number;

export const NO_ROWS: RowsWanted = () => 0;
export const ALL_ROWS: RowsWanted = () => Infinity;
/** The tables that grow most are those of a run, of which a report draws only the first rows. */
export const ROWS_TO_DRAW: RowsWanted = (table) =>
  ["summary", "endings", "rounds", "lanes", "units", "procedures"].includes(table) ? 5000 : 2 * LIMITS.matchups;

let unpacked: { bytes: Buffer; matchup: PlayedMatchup } | undefined;

/** Readers go through the matchups in turn, so the latest one is worth keeping. */
function unpack(bytes: Buffer): PlayedMatchup {
  if (unpacked?.bytes !== bytes) unpacked = { bytes, matchup: matchupSchema.parse(JSON.parse(bytes.toString())) };
  return unpacked.matchup;
}

/** A matchup that keeps the bulk of its tally as bytes, until somebody asks for it. */
function packedMatchup(bytes: Buffer): PlayedMatchup {
  const { tally, ...labels } = unpack(bytes);
  const light = { swapSeats: tally.swapSeats, pairs: tally.pairs } as Tally;
  for (const key of Object.keys(tally) as (keyof Tally)[])
    if (!(key in light)) Object.defineProperty(light, key, { enumerable: true, get: () => unpack(bytes).tally[key] });
  return { ...labels, tally: light };
}

async function readResult(file: string, wanted: RowsWanted): Promise<Result> {
  const matchups: PlayedMatchup[] = [];
  const tables: { rows: number; most: number }[] = [];
  const keeps = (line: string): boolean => {
    const [, name] = /^\{"name":"(\w[\w-]*)","columns":.*"rows":\[(?:\]\}.*)?$/.exec(line) ?? [];
    const table = tables.at(-1);
    if (name) tables.push({ rows: 0, most: wanted(name) });
    // The last line of a list has its closing brackets, and must stay.
    else if (table && line.startsWith("[")) return ++table.rows <= table.most || !line.endsWith("],");
    else if (line.startsWith('{"variant":') && line.endsWith("}},")) {
      matchups.push(packedMatchup(Buffer.from(line.slice(0, -1), "latin1")));
      return false;
    }
    return true;
  };
  const result = (await readVersioned(file, "a result of sparring", resultSchema, keeps)) as Result;
  const { config, plugins, variants } = result;
  return {
    ...result,
    ...withoutArguments({ config, plugins, variants }),
    game: { ...result.game, ...(typeof config.game !== "string" && { name: outsideName(config.game.command) }) },
    matchups: [...matchups, ...result.matchups],
    tables: result.tables.map((table, i) => {
      const { rows = 0, most = Infinity } = tables[i] ?? {};
      return rows > most ? { ...table, rows: table.rows.slice(0, most), moreRows: rows - most } : table;
    }),
  };
}

/** Opens a finished output folder. It loads no code. */
export async function readStored(folder: string, wanted = NO_ROWS): Promise<Stored> {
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
  if (!existsSync(join(folder, RESULT)))
    throw new InputError(`${folder} has no ${RESULT}: it was changed or deleted, or these are the files of an export`);
  return { folder, manifest, result: await readResult(join(folder, RESULT), wanted) };
}
