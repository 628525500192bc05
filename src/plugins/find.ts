// From a name in a config to what it stands for, on the main thread.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InputError, fileTrouble } from "../contract/errors.js";
import { isHidden } from "../match/arguments.js";
import { type CommandSpec, type OutsideGame, outsideName } from "../match/outside.js";
import { resolvePath, relativePath } from "../util/paths.js";
import { guardExit } from "./exit-guard.js";
import { isFile } from "./files.js";
import { inspectPlugin, type Plugin } from "./inspect.js";
import { checkoutNamed, checkoutOf, pinned, unpinned } from "./past/checkout.js";
import { oldProgram } from "./past/command.js";
import { assertOld, type Checkout, oldPath } from "./past/places.js";
import { probePlugin } from "./probe.js";
import { guardChildren } from "./process/children.js";

const digestOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

/** A file that the config in `folder` names, which may be pinned to a checkout. */
async function fileOf(folder: string, name: string): Promise<{ file: string; checkout?: Checkout }> {
  const { path, id } = unpinned(name);
  if (id === undefined) return { file: resolvePath(folder, path) };
  const checkout = await checkoutNamed(folder, id);
  return { file: oldPath(checkout, resolvePath(folder, path), path), checkout };
}

/** Any file of a commit may matter, and a build may differ each time. So what lies in a checkout is known by that, not by its content. */
const oldHash = ({ id, tree }: Checkout, file: string): string => digestOf(id, relativePath(tree, file));

async function oldModule(file: string, checkout: Checkout): Promise<Plugin> {
  const plugin = await inspectPlugin(realpathSync.native(file));
  for (const each of plugin.files) assertOld(checkout, each);
  return { ...plugin, hash: oldHash(checkout, file), checkout };
}

export async function findModule(folder: string, name: string, moveTimeout: number): Promise<Plugin> {
  const { file, checkout } = await fileOf(folder, name);
  const plugin = await (checkout ? oldModule(file, checkout) : inspectPlugin(file));
  await probePlugin(plugin, moveTimeout);
  guardExit();
  return plugin;
}

const NO_MODULE = { typeScript: false, commonJs: false, files: [] };

/** One of an agent's `files`. It is never loaded: only its content counts. */
export async function findFile(folder: string, name: string): Promise<Plugin> {
  const { file, checkout } = await fileOf(folder, name);
  if (checkout) return { ...NO_MODULE, file, hash: oldHash(checkout, file), checkout };
  const hash = createHash("sha256");
  try {
    // Line ends differ between checkouts of one commit.
    for await (const chunk of createReadStream(file, "latin1"))
      hash.update(String(chunk).includes("\0") ? String(chunk) : String(chunk).replaceAll("\r", ""), "latin1");
  } catch (error) {
    throw new InputError(`can't read ${name}: ${fileTrouble(error)}`);
  }
  return { ...NO_MODULE, file, hash: hash.digest("hex").slice(0, 32) };
}

const CODE = /\.([cm]?[jt]s|py|rb|lua|php|pl|gd|sh|ps1|cmd|bat|jar|dll|exe|wasm|pck)$/i;

/** A digest of the code that a command names. Other files may be logs, which change by themselves. */
async function scriptsOf(folder: string, command: readonly string[]): Promise<string> {
  const isCode = (word: string, i: number): boolean => CODE.test(word) || (i === 0 && /^\.{1,2}[/\\]/.test(word));
  const named = command.filter((word, i) => isCode(word, i) && isFile(resolvePath(folder, word)));
  return digestOf(await Promise.all(named.map(async (word) => (await findFile(folder, word)).hash)));
}

export async function findCommand(base: string, spec: CommandSpec & Partial<OutsideGame>): Promise<Plugin> {
  const { command, files = [], $folder = ".", ref, build, metrics, points, seats, units } = spec;
  if (isHidden(command))
    throw new InputError("this is a command as results store it, without its arguments; use the config that you wrote");
  const folder = resolvePath(base, $folder);
  const checkout = ref === undefined ? undefined : await checkoutOf(base, ref, build && { command: build, folder });
  // Windows would look for a relative program from our own folder.
  const today = /[/\\]/.test(command[0]) ? resolvePath(folder, command[0]) : command[0];
  const program = checkout ? oldProgram(checkout, folder, command) : { command: [today, ...command.slice(1)], folder };
  const contents = await Promise.all(
    files.map(async (file) => (await findFile(folder, checkout ? pinned(file, checkout) : file)).hash),
  );
  guardChildren();
  const further = (seats ?? units) ? [seats, units] : [];
  return {
    ...NO_MODULE,
    file: program.folder,
    hash: digestOf(command, contents, checkout && oldHash(checkout, program.folder), metrics, points, ...further),
    program,
    scripts: checkout ? undefined : await scriptsOf(folder, command),
    game: { name: outsideName(command), metrics, points, seats, units },
    checkout,
  };
}

/** The path of the module that an installed package exports, if that is what the name means. With `keepsLinks` it leads through node_modules. */
export async function packagePath(folder: string, name: string, keepsLinks = false): Promise<string | undefined> {
  const [root] = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(name) ?? [];
  const homes = createRequire(join(folder, "any")).resolve.paths(name) ?? [];
  const isInstalled = root && homes.some((home) => existsSync(join(home, root, "package.json")));
  if (!isInstalled || existsSync(resolvePath(folder, name))) return undefined;
  const { build } = await import("esbuild");
  const stdin = { contents: `import ${JSON.stringify(name)};`, resolveDir: folder };
  const built = await build({
    stdin,
    absWorkingDir: folder,
    bundle: true,
    platform: "node",
    external: ["sparring"],
    preserveSymlinks: keepsLinks,
    metafile: true,
    write: false,
    logLevel: "silent",
  }).catch(() => undefined);
  const file = built?.metafile.inputs["<stdin>"].imports[0].path;
  return file && relativePath(folder, resolvePath(folder, file));
}
