import { writeSync } from "node:fs";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { listOf } from "../util/text.js";
import type { Plugin } from "./inspect.js";
import { loadedPlugins } from "./load.js";

/** The loaded plug-ins that the current stack runs through. */
function pluginsOnStack(): Plugin[] {
  const { stack = "" } = new Error();
  return [...loadedPlugins].flatMap(([file, plugin]) =>
    stack.includes(file) || stack.includes(pathToFileURL(file).href) ? plugin : [],
  );
}

let isGuarded = false;
let isBusy = false;

/** From now on, a plug-in's `process.exit`, from a timer for one, can't pass for success. */
export function guardExit(): void {
  if (isGuarded) return;
  isGuarded = true;
  process.on("exit", () => {
    const caught = pluginsOnStack();
    const suspects = new Set(
      (caught.length > 0 || !isBusy ? caught : [...loadedPlugins.values()]).map(({ file }) => relative(".", file)),
    );
    if (suspects.size === 0) return;
    writeSync(2, `error: the plug-in ${listOf([...suspects], "or")} ended the program, as process.exit does\n`);
    process.exitCode = 4;
  });
}

/** The command owns its process: while it is busy, no exit is ours, wherever it comes from. */
export function setBusy(busy: boolean): void {
  isBusy = busy;
}

export function leave(status?: number): never {
  setBusy(false);
  process.exit(status ?? process.exitCode);
}
