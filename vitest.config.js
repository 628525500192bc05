import { defineConfig } from "vitest/config";
import { TO_BUNDLE } from "./scripts/build/for-tests.mjs";

export default defineConfig(({ mode }) => ({
  resolve: { alias: [TO_BUNDLE] },
  test: {
    include: ["tests/**/*.test.ts"],
    tags: [{ name: "thorough", skip: mode === "quick" }],
    globalSetup: ["scripts/build/for-tests.mjs"],
    setupFiles: ["tests/support/setup.ts"],
    server: { deps: { external: [/\/dist\//] } },
    // Files share their process, and with it the loaded code and the warm threads.
    isolate: false,
    // Each process warms up its own threads, so a third would cost more than it gains on two cores.
    maxWorkers: 2,
    env: { SPARRING_CHECKPOINT_SECONDS: "0.2", SPARRING_HEAP_MB: "256" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
