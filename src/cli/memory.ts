import { setFlagsFromString } from "node:v8";

const LONG_RUN_GAMES = 120_000;
const RENEWAL_MS = 250;

let lastSet = -Infinity;

/**
 * Over a long run, V8 lets each thread's heap grow by tens of megabytes of garbage. This keeps them flat. The
 * settings hold for the whole process, which is why the command makes them and the library doesn't.
 */
export function keepMemoryFlat(games: number): void {
  // Set again and again: a new thread undoes it.
  if (games < LONG_RUN_GAMES || performance.now() - lastSet < RENEWAL_MS) return;
  lastSet = performance.now();
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=10");
}
