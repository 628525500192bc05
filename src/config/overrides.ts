import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, messageOf } from "../contract/errors.js";
import { SheetError } from "../contract/sheet.js";
import { setsCommand } from "../match/arguments.js";
import { isObject, type JsonObject, valueAt } from "../util/json.js";
import { relativePath } from "../util/paths.js";
import { quoted, suggestion, ungrouped } from "../util/text.js";
import { parsePath, typeNamesIn, withValue } from "./dotted.js";
import { mapFiles } from "./named-files.js";
import { JsonDocument } from "./read/jsonc.js";
import { namesSheet } from "./read/sheet-name.js";
import type { Source } from "./read/source.js";
import { Resolver } from "./resolve/resolver.js";

/** A value that the command line or a caller lays over the config. `flag` is how to name that in a message. */
export interface Override {
  readonly dotted: string;
  readonly value: unknown;
  readonly flag: string;
  /** In place of `dotted`, where a key may have dots. */
  readonly path?: readonly string[];
  /** Gives the new value from the one that is there. */
  readonly join?: (old: unknown) => unknown;
  /** As a command line has it, where it says which games are played. */
  readonly words?: readonly string[];
  /** Whether it says how to read a unit sheet. */
  readonly needsSheet?: boolean;
}

const LITERAL = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null)$/;

function valueIn(written: string, flag: string): unknown {
  // Windows' shells take the double quotes out of a list of names.
  if (/^\[[^[\]{}"]*[^[\]{}"\s,][\s,]*\]$/.test(written))
    return written
      .slice(1, -1)
      .replace(/[\s,]+$/, "")
      .split(",")
      .map((item) => valueIn(item.trim(), flag));
  if (!/^[[{"]/.test(written) && !LITERAL.test(written)) {
    const digits = ungrouped(written);
    return /^[-+]?\d*\.\d+$/.test(digits) || (digits !== written && !digits.includes(",")) ? Number(digits) : written;
  }
  const { errors, value } = new JsonDocument(written, flag);
  if (errors.length === 0) return value;
  const hint = written.includes('"')
    ? []
    : ['A shell may have taken out the double quotes: write each as \\", or put the value into the config.'];
  throw new InputError([...errors, ...hint].join("\n"));
}

/** Reads `PATH=VALUE`. The value is JSON, or else plain text. */
export function parseSet(given: string): Override {
  // cmd leaves single quotes in.
  const text = given.replace(/^'(.*)'$/s, "$1");
  const flag = `--set ${text}`;
  const at = text.indexOf("=");
  if (at < 0) throw new InputError(`${flag}: expected PATH=VALUE, such as rules.rounds=10`);
  const words = ["--set", settingShown(text)];
  return { dotted: text.slice(0, at), value: valueIn(text.slice(at + 1).trim(), flag), flag, words };
}

/** `PATH=VALUE` as results may repeat it. */
export const settingShown = (text: string): string => (setsCommand(text) ? text.replace(/=.*/s, "=…") : text);

/** Only a path into the table of units has to know their names. */
async function pathOf(dotted: string, { value }: Source, resolver?: Resolver): Promise<string[]> {
  const [section, key, part] = dotted.split(".");
  const isInTable = section === "rules" && key === "units" && part !== undefined;
  return parsePath(dotted, isInTable ? typeNamesIn(await resolver?.rules.opened(value.rules, [key, part])) : []);
}

export async function overridden(
  source: Source,
  override: Override,
  resolverOf: (config: JsonObject) => Promise<Resolver>,
): Promise<Source> {
  const { flag, join, needsSheet } = override;
  try {
    const resolver = await resolverOf(source.value).catch(() => undefined);
    const path = override.path ?? (await pathOf(override.dotted, source, resolver));
    const given = join ? join(valueAt(source.value, path)) : override.value;
    if (needsSheet && !namesSheet(valueAt(source.value, ["rules", "units"])))
      throw new InputError("this says how to read a unit sheet, and the units here come from none");
    if (path[0] === "extends") throw new InputError("it comes too late: `extends` is read first");
    const names = Object.keys(isObject(source.value.agents) ? source.value.agents : {});
    const needsAgent = path.length > 2 ? path[2] !== "type" : path.length === 2 && given === null;
    if (path[0] === "agents" && needsAgent && !names.includes(path[1]))
      throw new InputError(`unknown agent ${quoted(path[1])}; ${suggestion(path[1], names)}`);
    // On the command line, a file is first looked for from the working folder.
    const located = (file: string): string => (existsSync(file) ? relativePath(source.folder, resolve(file)) : file);
    const value = mapFiles(given, located, path);
    const changed = resolver
      ? await resolver.change(source.value, path, value)
      : (withValue(source.value, path, value) as JsonObject);
    return source.changedBy(flag, path, changed);
  } catch (error) {
    throw error instanceof InputError && !(error instanceof SheetError)
      ? new InputError(`${flag}: ${messageOf(error)}`)
      : error;
  }
}
