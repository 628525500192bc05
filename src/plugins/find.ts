import { isHidden } from "../match/arguments.js";
import type { Plugin } from "./inspect.js";
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError, fileTrouble } from "../contract/errors.js";
import { type CommandSpec, type OutsideGame, outsideName } from "../match/outside.js";
import { resolvePath, relativePath } from "../util/paths.js";
import { unpinned, pathAt, pinned } from "./commits.js";
import { guardExit } from "./exit-guard.js";
import { inspectPlugin } from "./inspect.js";
import { probePlugin } from "./probe.js";
import { guardChildren } from "./process/children.js";
// From a name in a config to what it stands for, on the main thread.

/** A file that the config in `folder` names, which may be pinned to a commit. */
function fileOf(folder: string, name: string): string {
  const { path, commit } = unpinned(name);
  if (commit === undefined) return resolvePath(folder, path);
  const file = pathAt(commit, folder, path);
  if (!existsSync(file)) throw new InputError(`the commit ${commit.slice(0, 10)} has no ${path}`);
  return file;
}

export async function findModule(folder: string, name: string, moveTimeout: number): Promise<Plugin> {
  const plugin = await inspectPlugin(fileOf(folder, name));
  await probePlugin(plugin, moveTimeout);
  guardExit();
  return plugin;
}

const NO_MODULE = { typeScript: false, commonJs: false, files: [] };

/** One of an agent's `files`. It is never loaded: only its content counts. */
export async function findFile(folder: string, name: string): Promise<Plugin> {
  const [file, hash] = [fileOf(folder, name), createHash("sha256")];
  try {
    // Line ends differ between checkouts of one commit.
    for await (const chunk of createReadStream(file, "latin1"))
      hash.update(String(chunk).includes("\0") ? String(chunk) : String(chunk).replaceAll("\r", ""), "latin1");
  } catch (error) {
    throw new InputError(`can't read ${name}: ${fileTrouble(error)}`);
  }
  return { ...NO_MODULE, file, hash: hash.digest("hex").slice(0, 32) };
}

export async function findCommand(base: string, spec: CommandSpec & Partial<OutsideGame>): Promise<Plugin> {
  const { command, files = [], $folder = ".", ref, metrics, points } = spec;
  if (isHidden(command))
    throw new InputError("this is a command as results store it, without its arguments; use the config that you wrote");
  const own = resolvePath(base, $folder);
  const contents = await Promise.all(
    files.map(async (file) => (await findFile(own, ref ? pinned(file, ref) : file)).hash),
  );
  if (ref) for (const word of command) pathAt(ref, own, word);
  const folder = ref ? dirname(pathAt(ref, own, "any")) : own;
  // Windows would look for a relative program from our own folder. One that no commit has, such as a built one, is today's.
  const places = /[/\\]/.test(command[0]) ? [folder, own].map((each) => resolvePath(each, command[0])) : [command[0]];
  const program = places.find((place) => existsSync(place)) ?? places[0];
  guardChildren();
  return {
    ...NO_MODULE,
    file: folder,
    hash: createHash("sha256")
      .update(JSON.stringify([command, contents, ref, metrics, points]))
      .digest("hex")
      .slice(0, 32),
    program: { command: [program, ...command.slice(1)], folder },
    game: { name: outsideName(command), metrics, points },
  };
}

/** The path of the module that an installed package exports, if that is what the name means. */
export async function packagePath(folder: string, name: string): Promise<string | undefined> {
  const [root] = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(name) ?? [];
  const homes = createRequire(join(folder, "any")).resolve.paths(name) ?? [];
  if (
    !root ||
    existsSync(resolvePath(folder, name)) ||
    !homes.some((home) => existsSync(join(home, root, "package.json")))
  )
    return undefined;
  const { build } = await import("esbuild");
  const stdin = { contents: `import ${JSON.stringify(name)};`, resolveDir: folder };
  const built = await build({
    stdin,
    absWorkingDir: folder,
    bundle: true,
    platform: "node",
    external: ["sparring"],
    metafile: true,
    write: false,
    logLevel: "silent",
  }).catch(() => undefined);
  const file = built?.metafile.inputs["<stdin>"].imports[0].path;
  return file && relativePath(folder, resolvePath(folder, file));
}
