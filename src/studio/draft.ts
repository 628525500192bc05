import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "jsonc-parser";
import { loadPlan } from "../config/load.js";
import type { Override } from "../config/overrides.js";
import type { Plan } from "../config/plan.js";
import { decodeText } from "../config/read/text-file.js";
import { SheetFile, type ValueChange } from "../config/write/sheet-file.js";
import { withJsonValue } from "../config/write/text.js";
import { sheetsOf } from "../games/registry.js";
import { valueAt, isObject } from "../util/json.js";

/** One value of the config, or of the table that it names. */
export interface Edit {
  readonly path: readonly string[];
  readonly value: unknown;
}

/** A config and its sheet as they are on disk, or as they would be for a project that is still to be saved. */
export interface Files {
  readonly file: string;
  readonly bytes: Buffer;
  readonly isNew: boolean;
}

/** Files with some changes laid over them. */
export interface Draft {
  readonly text: string;
  /** The sheet, unless the config has a table of its own; and the changes to that sheet. */
  readonly sheet?: SheetFile;
  readonly cells: readonly ValueChange[];
  readonly plan: Plan;
}

const planOf = (file: string, text: string, overrides: Override[] = []): Promise<Plan> =>
  loadPlan(parse(text) as object, overrides, file);

/** Throws an `InputError` where that makes no valid config. */
export async function savedDraft({ file, bytes, isNew }: Files): Promise<Draft> {
  const text = decodeText(bytes, file);
  const plan = await (isNew ? planOf(file, text) : loadPlan(file));
  const sheet = await SheetFile.open(valueAt(plan.source.value, ["rules", "units"]), plan.source.folder, plan.game);
  return { text, sheet, cells: [], plan };
}

export async function withEdits(file: string, draft: Draft, edits: readonly Edit[]): Promise<Draft> {
  const key = sheetsOf(draft.plan.game) ? "units" : "";
  let { text, sheet, cells } = draft;
  for (const { path, value } of edits) {
    const isInTable = path[0] === "rules" && path[1] === key;
    if (isInTable && path.length === 2) {
      sheet = undefined;
      cells = [];
    }
    if (isInTable && sheet) {
      const cell = { path: path.slice(2), value: value as number };
      cells = [...cells.filter((other) => !isDeepStrictEqual(other.path, cell.path)), cell];
      continue;
    }
    // A config's table replaces the default one whole, so it must be there before a cell of it can be.
    if (isInTable && path.length > 2 && !isObject(valueAt(parse(text), ["rules", key])))
      text = withJsonValue(text, ["rules", key], draft.plan.config.rules[key]);
    text = withJsonValue(text, path, value);
  }
  const overrides = cells.map(({ path, value }) => ({
    dotted: ["rules", key, ...path].join("."),
    path: ["rules", key, ...path],
    value,
    flag: basename(file),
  }));
  return { text, sheet, cells, plan: await planOf(file, text, overrides) };
}
