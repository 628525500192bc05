import { realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { InputError, messageOf } from "../../contract/errors.js";
import { isObject, type JsonObject } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { resolvePath } from "../../util/paths.js";
import { merged } from "../merge.js";
import { rebased } from "../named-files.js";
import { JsonDocument } from "./jsonc.js";
import { readText } from "./text-file.js";

/** One file of a config. Its paths are relative to `folder`. */
export interface ConfigFile {
  readonly document: JsonDocument;
  readonly folder: string;
  /** By which a cycle is noticed. An object that stands for a file has none. */
  readonly realPath?: string;
}

export function configFileOf(name: string, text: string, realPath?: string): ConfigFile {
  const document = new JsonDocument(text, name);
  if (!isObject(document.value)) throw new InputError(`${name}: expected an object, { … }, as the whole config`);
  return { document, folder: dirname(resolve(name)), realPath };
}

export function realPathOf(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return resolve(file);
  }
}

/** These files, and before them all that the first one extends. */
export async function withParents(files: readonly ConfigFile[]): Promise<readonly ConfigFile[]> {
  const [{ document, folder }] = files;
  const { extends: parent } = document.value as JsonObject;
  if (typeof parent !== "string") return files;
  const name = relative(".", resolvePath(folder, parent)) || ".";
  const realPath = realPathOf(name);
  const refusal = (why: string): InputError => new InputError(`${document.placeOf(["extends"])}: extends: ${why}`);
  if (files.some((file) => file.realPath === realPath))
    throw refusal(`a cycle: ${[...files.map((file) => file.document.name).reverse(), name].join(" → ")}`);
  if (files.length > LIMITS.extendsDepth) throw refusal(`the chain passes the limit of ${LIMITS.extendsDepth}`);
  const text = await readText(name).catch((error: unknown) => Promise.reject(refusal(messageOf(error))));
  return withParents([configFileOf(name, text, realPath), ...files]);
}

/** Each file laid over those before it, with all paths relative to `folder`. */
export function mergedFiles(files: readonly ConfigFile[], folder: string): JsonObject {
  let value: JsonObject = {};
  for (const file of files) {
    value = merged(value, rebased(file.document.value, file.folder, folder)) as JsonObject;
    if (typeof value.extends === "string") delete value.extends;
  }
  return value;
}
