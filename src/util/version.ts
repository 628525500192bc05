import { createRequire } from "node:module";

export const { version: packageVersion } = createRequire(import.meta.url)("sparring/package.json") as {
  version: string;
};

/** Raised whenever the same config and seed would play other games. */
export const playVersion = 3;

/** Of run.json, result.json, checkpoints and baselines. */
export const formatVersion = 2;
