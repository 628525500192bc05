import { parentPort, workerData } from "node:worker_threads";
import type { Plugin } from "./inspect.js";
import { importPlugin } from "./load.js";

// Loads one plug-in, and says how that ended. Whatever it throws is reported when it is loaded in earnest.
process.on("beforeExit", () => parentPort?.postMessage("stalled"));
void importPlugin(workerData as Plugin)
  .catch(() => undefined)
  .then(() => parentPort?.postMessage("loaded"));
