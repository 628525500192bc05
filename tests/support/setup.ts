// esbuild starts its service in the folder that was current when it loaded, and the tests' folders come and go.
import "esbuild";
import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp } from "./processes.js";

fc.configureGlobal({ seed: 20_261_225 });
afterAll(cleanUp);
