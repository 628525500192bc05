import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { InputError } from "../contract/errors.js";
import type { OutsideGame } from "../match/outside.js";
import { type Checkout, isInPackages } from "./past/places.js";
import type { Program } from "./process/launch.js";

/** A user's module, and what it is made of. */
export interface Plugin {
  readonly file: string;
  /** Of the content of the module and its local imports. */
  readonly hash: string;
  /** Whether it or one of its imports is TypeScript. */
  readonly typeScript: boolean;
  /** Whether any of them is CommonJS. */
  readonly commonJs: boolean;
  /** Its own file, and those of its local imports. */
  readonly files: readonly string[];
  /** Where it lies, if it is that of a commit. */
  readonly checkout?: Checkout;
  /** For a command in place of a module: how to start it, and what it is called as a game. */
  readonly program?: Program;
  /** A digest of the code that the command names. It is no part of `hash`, since each machine may build its own. */
  readonly scripts?: string;
  readonly game?: { readonly name: string } & Pick<OutsideGame, "metrics" | "points" | "seats" | "units">;
}

/** Lets esbuild follow the `paths` of a tsconfig.json just as loading does. */
export async function aliasing(): Promise<import("esbuild").Plugin> {
  const { aliasedFile } = await import("./aliases.js");
  return {
    name: "aliases",
    setup: (build) =>
      build.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
        const file = importer && aliasedFile(path, importer);
        return file ? { path: file } : undefined;
      }),
  };
}

/** Leaves out installed packages. Those that are linked from the user's own folders, as workspaces are, count as local. */
const OWN_PACKAGES: import("esbuild").Plugin = {
  name: "own packages",
  setup: (build) =>
    build.onResolve({ filter: /^[^.]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === OWN_PACKAGES || isAbsolute(path)) return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: OWN_PACKAGES });
      return path !== "sparring" && isAbsolute(found.path) && !isInPackages(found.path)
        ? { path: found.path }
        : { external: true };
    }),
};

/** Finds a module's local imports, without running it. */
export async function inspectPlugin(file: string): Promise<Plugin> {
  const shown = relative(".", file);
  if (!existsSync(file)) throw new InputError(`can't read ${shown}: there is no such file`);
  const { build } = await import("esbuild");
  const folder = dirname(file);
  const aliases = await aliasing();
  const options = {
    entryPoints: [file],
    absWorkingDir: folder,
    bundle: true,
    platform: "node",
    format: "esm",
    tsconfigRaw: {},
    metafile: true,
    write: false,
    logLevel: "silent",
  } satisfies import("esbuild").BuildOptions;
  const built = await build({ ...options, plugins: [aliases, OWN_PACKAGES] })
    // A package may hold what only Node can read, such as native code.
    .catch(() => build({ ...options, packages: "external", plugins: [aliases] }))
    .catch(({ errors, message }: import("esbuild").BuildFailure) => {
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
    commonJs:
      Object.values(built.metafile.inputs).some(({ format }) => format !== "esm") ||
      inputs.some((input) => input.endsWith(".cts")),
    files: inputs.map((input) => resolve(folder, input)),
    typeScript: inputs.some((input) => /\.[cm]?tsx?$/.test(input)),
  };
}
