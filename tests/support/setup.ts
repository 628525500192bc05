// esbuild starts its service in the folder that was current when it loaded, and the tests' folders come and go.
import "esbuild";
import { createRequire } from "node:module";
import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp, WINDOWS_RULES } from "./processes.js";

createRequire(import.meta.url)(WINDOWS_RULES);

fc.configureGlobal({ seed: 20_261_225 });
afterAll(cleanUp);
