import { setFlagsFromString } from "node:v8";

const LONG_RUN_GAMES = 120_000;

/**
 * Over a long run, V8 lets each thread's heap grow by tens of megabytes of garbage. This keeps them flat. The
 * settings hold for the whole process, which is why the command makes them and the library doesn't.
 */
export function keepMemoryFlat(games: number): void {
  if (games < LONG_RUN_GAMES) return;
  // Set each time: a new thread undoes it.
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=10");
}
