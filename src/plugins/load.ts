import Module, { register } from "node:module";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../contract/errors.js";
import type { Plugin } from "./inspect.js";
import { withPlace } from "./place.js";

/** The plug-ins that this thread has loaded, by their files. */
export const loadedPlugins = new Map<string, Plugin>();

let isHooked = false;
let requireHook: Promise<void> | undefined;

/** Node has no public hook for `require` before version 22. This one answers only plug-ins that ask for us. */
async function answerRequire(): Promise<void> {
  const ourselves: unknown = await import(new URL("./index.js", import.meta.url).href);
  const { require } = Module.prototype;
  Module.prototype.require = function (this: Module, id: string): unknown {
    return id === "sparring" && loadedPlugins.has(this.filename) ? ourselves : require.call(this, id);
  };
}

/** Runs a module and returns its default export. */
export async function importPlugin(plugin: Plugin): Promise<unknown> {
  const { file, hash, typeScript, commonJs } = plugin;
  if (plugin.files.length === 0) throw new InputError(`${relative(".", file)} is no module`);
  for (const each of plugin.files) loadedPlugins.set(each, plugin);
  if (commonJs) await (requireHook ??= answerRequire());
  if (!isHooked) register("./plugin-hooks.js", import.meta.url);
  isHooked = true;
  // For the line numbers of its errors.
  if (typeScript) process.setSourceMapsEnabled(true);
  try {
    return ((await import(`${pathToFileURL(file).href}?plugin=${hash}`)) as { default?: unknown }).default;
  } catch (error) {
    throw new InputError(`can't load ${relative(".", file)}: ${withPlace(error)}`);
  }
}
