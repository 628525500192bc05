import { realpathSync } from "node:fs";
import { basename, extname, dirname, relative, resolve } from "node:path";
import { InputError, messageOf } from "../../contract/errors.js";
import type { Problem } from "../../contract/game.js";
import { isObject, type JsonObject, member, type Path } from "../../util/json.js";
import { LIMITS } from "../../util/limits.js";
import { resolvePath } from "../../util/paths.js";
import { grouped } from "../../util/text.js";
import { merged } from "../merge.js";
import { rebased } from "../named-files.js";
import { JsonDocument } from "./jsonc.js";
import { readText } from "./text-file.js";

const MOST_SHOWN = 50;

/** Something that gave a config some of its values: a file or a flag. */
interface Layer {
  placeOf(path: Path): string | undefined;
}

/** One file of a config. Its paths are relative to `folder`. */
interface ConfigFile {
  readonly document: JsonDocument;
  readonly folder: string;
  /** By which a cycle is noticed. An object that stands for a file has none. */
  readonly realPath?: string;
}

function configFileOf(name: string, text: string, realPath?: string): ConfigFile {
  const document = new JsonDocument(text, name);
  if (!isObject(document.value)) throw new InputError(`${name}: expected an object, { … }, as the whole config`);
  return { document, folder: dirname(resolve(name)), realPath };
}

function realPathOf(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return resolve(file);
  }
}

/** These files, and before them all that the first one extends. */
async function withParents(files: readonly ConfigFile[]): Promise<readonly ConfigFile[]> {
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
function mergedFiles(files: readonly ConfigFile[], folder: string): JsonObject {
  let value: JsonObject = {};
  for (const file of files) {
    value = merged(value, rebased(file.document.value, file.folder, folder)) as JsonObject;
    if (typeof value.extends === "string") delete value.extends;
  }
  return value;
}

/** A config as written, with what it extends merged in, which can say where each of its values came from. */
export class Source {
  private constructor(
    /** Its paths are relative to `folder`. */
    readonly value: JsonObject,
    readonly folder: string,
    readonly defaultName: string,
    private readonly documents: readonly JsonDocument[],
    /** Lowest first. */
    private readonly layers: readonly Layer[] = documents,
  ) {}

  /** From a file, or from an object whose paths are relative to the working folder, or to the file that it `standsFor`. */
  static async read(input: string | object, standsFor?: string): Promise<Source> {
    const isFile = typeof input === "string";
    const own = isFile
      ? configFileOf(input, await readText(input), realPathOf(input))
      : configFileOf(standsFor ?? "config", JSON.stringify(input));
    const files = await withParents([own]);
    const file = isFile ? input : (standsFor ?? "sparring");
    const documents = files.map(({ document }) => document);
    return new Source(mergedFiles(files, own.folder), own.folder, basename(file, extname(file)), documents);
  }

  /** With a new value, in which `flag` has set `path`. Objects on the way there are the flag's only if no file has them. */
  changedBy(flag: string, path: readonly string[], value: JsonObject): Source {
    const startsWith = (whole: Path, start: Path): boolean =>
      start.length > 0 && start.length <= whole.length && start.every((key, i) => String(key) === String(whole[i]));
    const onTheWay: Layer = { placeOf: (other) => (startsWith(path, other) ? flag : undefined) };
    const within: Layer = { placeOf: (other) => (startsWith(other, path) ? flag : undefined) };
    return new Source(value, this.folder, this.defaultName, this.documents, [onTheWay, ...this.layers, within]);
  }

  /** The file, as it was given. */
  get name(): string {
    return this.documents[this.documents.length - 1].name;
  }

  /** Its files, the one that extends the others last. */
  get names(): string[] {
    return this.documents.map(({ name }) => name);
  }

  /** The names of the variants, in the order of their file. */
  variantNames(): string[] {
    const names = new Set(Object.keys(isObject(this.value.variants) ? this.value.variants : {}));
    const written = this.documents.findLast((document) => document.keysAt(["variants"]))?.keysAt(["variants"]) ?? [];
    return [...new Set([...written.filter((name) => names.has(name)), ...names])];
  }

  /** `file:line: path: message`. A key that is missing is placed at the object that lacks it. */
  describe({ path, message }: Problem): string {
    let depth = 0;
    for (let value: unknown = this.value; depth < path.length && (value = member(value, path[depth])) !== undefined;)
      depth++;
    let place: string | undefined;
    for (; place === undefined; depth--) {
      const known = path.slice(0, depth);
      place = this.layers.map((layer) => layer.placeOf(known)).findLast(Boolean);
    }
    return [place, path.join("."), message].filter(Boolean).join(": ");
  }

  /** Throws all errors at once, if there are any. */
  refuse(problems: readonly Problem[]): void {
    const errors = problems.filter(({ warning }) => !warning);
    const lines = new Set([
      ...this.documents.flatMap((document) => document.errors),
      ...errors.slice(0, MOST_SHOWN).map((problem) => this.describe(problem)),
    ]);
    if (errors.length > MOST_SHOWN) lines.add(`and ${grouped(errors.length - MOST_SHOWN)} more`);
    if (lines.size > 0) throw new InputError([...lines].join("\n"), { cause: errors });
  }
}
