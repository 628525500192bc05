// esbuild starts its service in the folder that was current when it loaded, and the tests' folders come and go.
import "esbuild";
import { createRequire, syncBuiltinESMExports } from "node:module";
import os from "node:os";
import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp, WINDOWS_RULES } from "./processes.js";

createRequire(import.meta.url)(WINDOWS_RULES);

// The test files already keep the cores busy, and each further thread would have to warm up by itself. Spawned
// commands, and tests that ask for workers, still get several.
os.availableParallelism = () => 1;
syncBuiltinESMExports();

fc.configureGlobal({ seed: 20_261_225 });
afterAll(cleanUp);
