import Module from "node:module";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../contract/errors.js";
import { relativePath } from "../util/paths.js";
import type { Plugin } from "./inspect.js";
import { theCommit } from "./past/git.js";
import type { Checkout } from "./past/places.js";
import { workingIn } from "./past/working-folder.js";
import { withPlace } from "./place.js";

/** The plug-ins that this thread has loaded, by their files. */
export const loadedPlugins = new Map<string, Plugin>();

let hooks: Promise<void> | undefined;
let requireHook: Promise<void> | undefined;

/** Node has no public hook for `require` before version 22. This one answers only plug-ins that ask for us. */
async function answerRequire(): Promise<void> {
  const ourselves: unknown = await import(new URL("./index.js", import.meta.url).href);
  const { require } = Module.prototype;
  Module.prototype.require = function (this: Module, id: string): unknown {
    return id === "sparring" && loadedPlugins.has(this.filename) ? ourselves : require.call(this, id);
  };
}

/** Node 26 warns of hooks on a thread of their own, which are all that Node 20 has. */
async function registerHooks(): Promise<void> {
  const address = new URL("./plugin-hooks.js", import.meta.url).href;
  if (parseInt(process.versions.node) < 26) return Module.register(address);
  (Module as unknown as { registerHooks(hooks: unknown): void }).registerHooks(await import(address));
}

/** What may be why an old module doesn't load. */
function lackingIn({ withheld, id, commit }: Checkout): string {
  const packages = Object.entries(withheld).map(([name, why]) => `; the package ${name} ${why}`);
  return `${packages.join("")}${id === commit ? '; what has to be made or installed needs a "build"' : ""}`;
}

/** Runs a module and returns its default export. */
export async function importPlugin(plugin: Plugin): Promise<unknown> {
  const { file, hash, typeScript, commonJs, checkout } = plugin;
  if (plugin.files.length === 0) throw new InputError(`${relative(".", file)} is no module`);
  for (const each of plugin.files) loadedPlugins.set(each, plugin);
  if (commonJs) await (requireHook ??= answerRequire());
  await (hooks ??= registerHooks());
  // For the line numbers of its errors.
  if (typeScript) process.setSourceMapsEnabled(true);
  try {
    const load = workingIn(checkout, () => import(`${pathToFileURL(file).href}?plugin=${hash}`));
    return ((await load()) as { default?: unknown }).default;
  } catch (error) {
    if (!checkout) throw new InputError(`can't load ${relative(".", file)}: ${withPlace(error)}`);
    throw new InputError(
      `can't load ${relativePath(checkout.tree, file)} of ${theCommit(checkout.commit)}: ${withPlace(error)}${lackingIn(checkout)}`,
    );
  }
}
