import { withPlace } from "../config/plugins.js";
import { IllegalMove } from "../core/player.js";
import type { Pulse } from "../core/pulse.js";
import { EndlessGame } from "../core/referee.js";
import { faultOf } from "./faults.js";
import type { Fault, Job } from "./job.js";

/** The fault that an error thrown during play stands for. */
export function faultFrom(error: unknown, job: Job, pulse: Pulse): Fault {
  if (error instanceof IllegalMove) return faultOf(job, pulse, `made an illegal move: ${error.message}`);
  return faultOf(
    job,
    pulse,
    error instanceof EndlessGame ? `does not end: ${error.message}` : `threw an error: ${withPlace(error)}`,
  );
}
