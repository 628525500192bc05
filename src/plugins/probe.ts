import { once } from "node:events";
import { relative } from "node:path";
import { Worker } from "node:worker_threads";
import { codeOf, InputError } from "../contract/errors.js";
import type { Plugin } from "./inspect.js";
import { withPlace } from "./place.js";

/** Starting a thread on a busy machine takes a while, however short a move may be. */
const LEAST_SECONDS = 5;

const harmless = new Set<string>();

/** Loads a plug-in on a thread that can be stopped, and refuses one that would end or stall this one. */
export async function probePlugin(plugin: Plugin, moveTimeout: number): Promise<void> {
  if (harmless.has(plugin.hash)) return;
  const seconds = Math.min(Math.max(LEAST_SECONDS, moveTimeout), 1e6);
  const thread = new Worker(new URL("./plugin-probe.js", import.meta.url), {
    workerData: plugin,
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  thread.stdout.resume();
  thread.stderr.resume();
  const trouble = await Promise.race([
    once(thread, "message", { signal: AbortSignal.timeout(Math.ceil(1000 * seconds)) }).then(([word]) =>
      word === "loaded" ? undefined : "it waits for something that never happens, as a top-level await may",
    ),
    once(thread, "exit").then(() => "it ends the program, as process.exit does"),
  ]).catch((error: unknown) =>
    codeOf(error) === "ABORT_ERR" ? `it is still loading after ${seconds} s (moveTimeout)` : withPlace(error),
  );
  void thread.on("error", () => undefined).terminate();
  if (trouble) throw new InputError(`can't load ${relative(".", plugin.file)}: ${trouble}`);
  harmless.add(plugin.hash);
}
