// V8's settings hold for the whole process, which is why the command makes these and the library doesn't.
import { setFlagsFromString } from "node:v8";
import type { Progress } from "../studies/session.js";

const LONG_RUN_GAMES = 120_000;
const SHORT_RUN_GAMES = 4000;
/** Agents that search take longer than this over their first pair. */
const QUICK_START_SECONDS = 0.12;

/** Suits V8 to the size of a study that has been under way for `seconds`. */
export function adaptEngine({ played, total }: Progress, seconds: number): void {
  if (total >= LONG_RUN_GAMES) {
    // Else each thread's heap grows by tens of megabytes of garbage. Set each time: a new thread undoes it.
    setFlagsFromString("--semi-space-growth-factor=1");
    setFlagsFromString("--heap-growing-percent=10");
  }
  if (total <= SHORT_RUN_GAMES && played === 2 && seconds < QUICK_START_SECONDS) {
    // It will be over before the best code is ready, and plainer code is compiled sooner.
    setFlagsFromString("--max-inlined-bytecode-size=120");
  }
}
