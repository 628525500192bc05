import { open } from "node:fs/promises";
import iconv from "iconv-lite";
import { z } from "zod";
import { JsonDocument } from "./jsonc.js";
import { encodingOf } from "./text-file.js";
import { validate } from "../schema/validate.js";
import { fileTrouble, InputError } from "../../contract/errors.js";
import type { Problem } from "../../contract/game.js";
import { setupSchema } from "../../match/start.js";
import { isObject } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";

const recordSchema = z.looseObject({
  game: z.string(),
  rules: z.record(z.string(), z.unknown()).nullish(),
  moves: z.array(z.union([z.string(), z.number()])),
  loadouts: z.array(z.unknown()).optional().catch(undefined),
  // Records may have had a key of this name for something else.
  start: z.preprocess((start) => (isObject(start) ? start : undefined), setupSchema.shape.start),
  seed: setupSchema.shape.seed.catch(undefined),
  number: z.number().optional().catch(undefined),
  seats: z.array(z.string()).optional().catch(undefined),
});

export type GameRecord = z.output<typeof recordSchema> & { readonly place: string };

export function refusal(place: string, problems: readonly Problem[]): InputError {
  return new InputError(
    problems.map(({ path, message }) => [place, path.join("."), message].filter(Boolean).join(": ")).join("\n"),
  );
}

/** The lines of a text file of any size. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let rest = "";
  try {
    for await (const chunk of (await open(file)).createReadStream()) {
      const bytes = chunk as Buffer;
      decoder ??= iconv.getDecoder(encodingOf(bytes, file));
      const lines = (rest + decoder.write(bytes)).split(/\r\n|\n|\r(?!$)/);
      rest = lines.pop() ?? "";
      if (rest.length > LIMITS.fileBytes)
        throw new Error(`a line is longer than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
      yield* lines;
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${file}: can't read it: ${fileTrouble(error)}`);
  }
  yield rest;
}

/** A record is one line; one that an editor has spread over several is taken too. */
export async function* readRecords(
  file: string,
  wanted: (text: string) => boolean = () => true,
): AsyncGenerator<GameRecord> {
  let number = 0;
  let firstLine = 0;
  let pending = "";
  for await (const raw of linesOf(file)) {
    number++;
    const line = raw.replace(/^\uFEFF/, "");
    if (pending === "" && /^\s*(\/\/|$)/.test(line)) continue;
    if (pending === "") firstLine = number;
    const isSpread = pending === "" ? line.trim() === "{" : !line.startsWith("}") && pending.length < LIMITS.fileBytes;
    pending += `${line}\n`;
    if (isSpread) continue;
    if (wanted(pending)) yield parseRecord(pending, file, firstLine);
    pending = "";
  }
  if (pending !== "") yield parseRecord(pending, file, firstLine);
  if (firstLine === 0) throw new InputError(`${file}: it has no record`);
}

function parseRecord(text: string, file: string, line: number): GameRecord {
  const place = `${file}:${line}`;
  if (text.trimStart().startsWith("["))
    throw new InputError(`${place}: expected one record, { … }, to a line, and no list around them`);
  const document = new JsonDocument(text.trimEnd(), file, line);
  if (document.errors.length > 0) throw new InputError(document.errors.join("\n"));
  const { value, problems } = validate(recordSchema, document.value);
  if (!value) throw refusal(place, problems);
  return { ...value, place };
}

/** The record with that `number`; where records have none, the one in that place. With one seat, a game may have two. */
export async function findRecords(file: string, number: number): Promise<GameRecord[]> {
  const found: GameRecord[] = [];
  let place = 0;
  let foundAt = 0;
  const mayBeIt = (text: string): boolean => {
    place++;
    const isIt = Number(/"number"\s*:\s*(\d+)/.exec(text)?.[1] ?? place) === number;
    return isIt && (found.length === 0 || place === foundAt + 1);
  };
  for await (const record of readRecords(file, mayBeIt)) {
    foundAt = place;
    if (found.push(record) === 2 || record.seats?.length !== 1) break;
  }
  if (found.length === 0) throw new InputError(`${file} has no game ${number}`);
  return found;
}
