import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp } from "./processes.js";

fc.configureGlobal({ seed: 20_261_225 });
afterAll(cleanUp);
