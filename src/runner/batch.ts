import { type Pulse, PULSE_GAME } from "../core/pulse.js";
import type { Match } from "../core/referee.js";
import { inspect } from "./inspect.js";
import type { Job, JobResult, Yield } from "./job.js";
import { playAndTally } from "./play.js";
import { EMPTY_TALLY } from "./tally.js";
import { faultFrom } from "./thrown.js";
import { trace } from "./trace.js";

/** Plays a job on this thread. */
export function playBatch(match: Match, job: Job, pulse: Pulse): JobResult {
  const began = performance.now();
  let result: Yield;
  try {
    result = job.inspect
      ? { tally: EMPTY_TALLY, breaches: inspect(match, job, pulse) }
      : job.trace
        ? trace(match, job, job.trace, pulse)
        : playAndTally(match, job, pulse);
  } catch (error) {
    result = { tally: EMPTY_TALLY, fault: faultFrom(error, job, pulse) };
  }
  pulse[PULSE_GAME] = 0;
  return { ...result, seconds: (performance.now() - began) / 1000 };
}
