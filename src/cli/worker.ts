import { resolve } from "node:path";
import { Command } from "commander";
import { examples, repeated, wholeNumber } from "./flags.js";
import { interruption } from "./interrupt.js";
import { warn } from "./io.js";

interface WorkerFlags {
  readonly queue?: string | true;
  readonly workers?: number;
  readonly plugin?: string[];
  readonly config?: string[];
  readonly quiet?: boolean;
}

export const worker = new Command("worker")
  .summary("lend this machine's cores to studies that run with --queue")
  .option("--queue [url]", "the Redis, as redis://host:6379 (default: $SPARRING_QUEUE)")
  .option("--workers <n>", "threads (default: the cores available)", wholeNumber)
  .option("--plugin <file>", "a game or agent module that jobs may use; repeatable", repeated)
  .option("--config <file>", "allow all modules that this config names; repeatable", repeated)
  .option("--quiet", "print only warnings")
  .addHelpText("after", examples("worker --queue redis://localhost:6379"))
  .action(async ({ queue, workers, plugin = [], config = [], quiet }: WorkerFlags) => {
    const { serve } = await import("../runner/queue/serve.js");
    const { inspectPlugin } = await import("../plugins/inspect.js");
    const { loadPlan } = await import("../config/load.js");
    const plugins = await Promise.all(plugin.map((file) => inspectPlugin(resolve(file))));
    for (const file of config) plugins.push(...(await loadPlan(file)).catalog.plugins.values());
    const onReady = quiet ? undefined : warn;
    const url = typeof queue === "string" ? queue : "";
    await serve(url, { workers, plugins, signal: interruption(), onNotice: warn, onReady });
  });
