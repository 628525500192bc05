// All that is known of older stored files. Every other module sees only today's format.
import { withoutArguments } from "../match/arguments.js";
import { outsideGameSchema, outsideName } from "../match/outside.js";
import { isObject, type JsonObject, member } from "../util/json.js";

export type FileKind = "manifest" | "result" | "intent" | "checkpoint" | "fault" | "baseline";

/** Its file is not yet validated, so it leaves what is damaged for the schema to refuse. */
type Migration = (stored: JsonObject) => JsonObject;

const mapList = (list: unknown, map: (item: unknown) => unknown): unknown =>
  Array.isArray(list) ? list.map(map) : list;

function withKind(block: unknown): unknown {
  return isObject(block) && "headline" in block ? { ...block, kind: "of-earlier-release", next: null } : block;
}

/** 0.1.0 stored each finding as one text, and no `display`. */
function resultFrom1(stored: JsonObject): JsonObject {
  const { findings, answers, display = [], config, plugins, variants, game, ...rest } = stored;
  const fromTexts = mapList(findings, (headline) => ({ headline, advice: null, evidence: "", sure: true }));
  const outside = outsideGameSchema.safeParse(member(config, "game")).data;
  return {
    ...rest,
    ...withoutArguments({ config, plugins, variants }),
    game: outside && isObject(game) ? { ...game, name: outsideName(outside.command) } : game,
    answers: mapList(answers ?? fromTexts, withKind),
    display: mapList(display, withKind),
  };
}

/** Format 1 is that of 0.1.0 and 0.2.0. Both stored commands with their arguments, and no digests of results. */
const FROM_1: Record<FileKind, Migration> = {
  manifest: (stored) => ({ digests: {}, ...stored }),
  result: resultFrom1,
  intent: withoutArguments,
  // 0.1.0 had neither digests nor a seal.
  checkpoint: (stored) => ({ job: null, ...(!stored.digests && { digests: {}, seal: null }), ...stored }),
  fault: ({ job, ...rest }) => ({ ...rest, job: isObject(job) ? { ...job, spec: withoutArguments(job.setup) } : job }),
  baseline: withoutArguments,
};

/** The first leads from format 1 to format 2, and so on. */
const STEPS = [FROM_1];

/** The content of a file in today's format. Its `formatVersion` still says which format it was stored in. */
export function migrated(kind: FileKind, stored: JsonObject, version: number): JsonObject {
  return STEPS.slice(version - 1).reduce((value, step) => step[kind](value), stored);
}

/** A journal's lines carry no version, and a resumed journal has both forms. In format 1, a line was a bare tally. */
export function migratedEntry(line: unknown): unknown {
  return member(line, "tally") === undefined ? { job: null, tally: line } : line;
}
