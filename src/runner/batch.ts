import { BEAT_GAME, beatOn, type Heartbeat } from "../match/heartbeat.js";
import type { Match } from "../match/referee.js";
import { stopBusyChildren } from "../plugins/process/child.js";
import { faultOf } from "./faults.js";
import { inspect } from "./inspect.js";
import type { BatchOutput, Job, JobResult } from "./job.js";
import { playAndTally } from "./play.js";
import { EMPTY_TALLY } from "./tally/tally.js";
import { describeThrown } from "./thrown.js";
import { trace } from "./trace.js";

/** Plays a job on this thread. */
export async function playBatch(match: Match, job: Job, heartbeat: Heartbeat): Promise<JobResult> {
  const began = performance.now();
  let result: BatchOutput;
  beatOn(heartbeat);
  try {
    const { errand } = job;
    if (!errand) result = await playAndTally(match, job, heartbeat);
    else if (errand.kind === "trace") result = await trace(match, job, errand, heartbeat);
    else result = { tally: EMPTY_TALLY, inspection: await inspect(match, job, errand, heartbeat) };
  } catch (error) {
    result = { tally: EMPTY_TALLY, fault: faultOf(job, heartbeat, describeThrown(error)) };
  }
  heartbeat[BEAT_GAME] = 0;
  stopBusyChildren();
  return { ...result, seconds: (performance.now() - began) / 1000 };
}
