import { defineConfig } from "vitest/config";
import { TO_BUNDLE } from "./scripts/build/for-tests.mjs";

export default defineConfig(({ mode }) => ({
  resolve: { alias: [TO_BUNDLE] },
  test: {
    include: ["tests/**/*.test.ts"],
    tags: [{ name: "thorough", skip: mode !== "all" }],
    globalSetup: ["scripts/build/for-tests.mjs"],
    setupFiles: ["tests/support/setup.ts"],
    server: { deps: { external: [/\/dist\//] } },
    // Files share their process, and with it the loaded code and the warm threads.
    isolate: false,
    // Many tests wait for a child or a timer, so there is one more than a small machine has cores.
    maxWorkers: 3,
    // Most code here runs briefly. Left to itself, V8 spends a third of all time on optimising it.
    execArgv: ["--interrupt-budget=700000"],
    env: { SPARRING_CHECKPOINT_SECONDS: "0.2", SPARRING_HEAP_MB: "256" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
