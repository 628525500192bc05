import { realpathSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { InputError } from "../../contract/errors.js";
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

/** Something that gave a config some of its values: a file, a flag or a spreadsheet. */
export interface Layer {
  placeOf(path: Path): string | undefined;
}

/** A config as written, with what it extends merged in, which can say where each of its values came from. */
export class Source {
  /** Lowest first. */
  readonly layers: Layer[];

  private constructor(
    /** Its paths are relative to `folder`. */
    public value: JsonObject,
    readonly folder: string,
    readonly defaultName: string,
    private readonly documents: readonly JsonDocument[],
  ) {
    this.layers = [...documents];
  }

  /** From a file, or from an object whose paths are relative to the working folder, or to the file that it `standsFor`. */
  static async read(config: string | object, standsFor?: string): Promise<Source> {
    const isFile = typeof config === "string";
    const folder = dirname(resolve(isFile ? config : (standsFor ?? "config")));
    const chain: { document: JsonDocument; folder: string; real: string }[] = [];
    let document = isFile
      ? new JsonDocument(await readText(config), config)
      : new JsonDocument(JSON.stringify(config), standsFor ?? "config");
    for (let [at, real] = [folder, isFile ? realPath(config) : ""]; ;) {
      if (!isObject(document.value))
        throw new InputError(`${document.name}: expected an object, { … }, as the whole config`);
      chain.unshift({ document, folder: at, real });
      const parent = document.value.extends;
      if (typeof parent !== "string") break;
      const file = relative(".", resolvePath(at, parent)) || ".";
      const place = `${document.placeOf(["extends"])}: extends`;
      [at, real] = [dirname(resolve(file)), realPath(file)];
      if (chain.some((link) => link.real === real)) {
        throw new InputError(
          `${place}: a cycle: ${[...chain.map((link) => link.document.name).reverse(), file].join(" → ")}`,
        );
      }
      if (chain.length > LIMITS.extendsDepth)
        throw new InputError(`${place}: the chain passes the limit of ${LIMITS.extendsDepth}`);
      const text = await readText(file).catch((error: Error) =>
        Promise.reject(new InputError(`${place}: ${error.message}`)),
      );
      document = new JsonDocument(text, file);
    }

    let value: JsonObject = {};
    for (const link of chain) {
      value = merged(value, rebased(link.document.value, link.folder, folder)) as JsonObject;
      if (typeof value.extends === "string") delete value.extends;
    }
    const file = isFile ? config : (standsFor ?? "sparring");
    const name = basename(file, extname(file));
    return new Source(
      value,
      folder,
      name,
      chain.map((link) => link.document),
    );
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

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return resolve(file);
  }
}
