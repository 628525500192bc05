// execute.ts loads zod and the games, which `--help` must not. These load it when they are called.
import type * as Execute from "./execute.js";

export const executeCommand: typeof Execute.executeCommand = async (...args) =>
  (await import("./execute.js")).executeCommand(...args);

export const openPlan: typeof Execute.openPlan = async (...args) => (await import("./execute.js")).openPlan(...args);
