import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { register } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../contract/errors.js";
import { withPlace } from "./place.js";

/** A user's module, and what it is made of. */
export interface Plugin {
  readonly file: string;
  /** Of the content of the module and its local imports. */
  readonly hash: string;
  /** Whether it or one of its imports is TypeScript. */
  readonly typeScript: boolean;
}

/** Finds a module's local imports, without running it. */
export async function inspectPlugin(file: string): Promise<Plugin> {
  const shown = relative(".", file);
  if (!existsSync(file)) throw new InputError(`can't read ${shown}: there is no such file`);
  const { build } = await import("esbuild");
  const folder = dirname(file);
  const built = await build({
    entryPoints: [file],
    absWorkingDir: folder,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    tsconfigRaw: {},
    metafile: true,
    write: false,
    logLevel: "silent",
  }).catch(({ errors, message }: import("esbuild").BuildFailure) => {
    const { text = message, location } = errors?.[0] ?? {};
    const place = location ? `${relative(".", resolve(folder, location.file))}:${location.line}` : shown;
    throw new InputError(`can't load ${place}: ${text}`);
  });
  const inputs = Object.keys(built.metafile.inputs);
  const hash = createHash("sha256");
  // Line ends differ between checkouts of one commit.
  for (const input of inputs) hash.update(`${readFileSync(resolve(folder, input), "utf8").replaceAll("\r\n", "\n")}\0`);
  return {
    file,
    hash: hash.digest("hex").slice(0, 32),
    typeScript: inputs.some((input) => /\.[cm]?tsx?$/.test(input)),
  };
}

let hooks: "none" | "javascript" | "typescript" = "none";

/** Runs a module and returns its default export. */
export async function importPlugin({ file, hash, typeScript }: Plugin): Promise<unknown> {
  if (hooks === "none" || (typeScript && hooks === "javascript")) {
    if (typeScript) (await import("tsx/esm/api")).register({ tsconfig: false });
    register("./plugin-hooks.js", import.meta.url);
    hooks = typeScript ? "typescript" : "javascript";
  }
  try {
    // With the hash in its address, a module that was edited is loaded anew.
    return ((await import(`${pathToFileURL(file).href}?${hash}`)) as { default?: unknown }).default;
  } catch (error) {
    throw new InputError(`can't load ${relative(".", file)}: ${withPlace(error)}`);
  }
}
