import { messageOf, RunError, codeOf } from "../../contract/errors.js";
import { type Heartbeat, BEAT_GAME } from "../../match/heartbeat.js";
import { playersOf, typesIn } from "../../match/spec.js";
import { isModule } from "../../util/paths.js";
import { quoted, listOf } from "../../util/text.js";
import { faultOf } from "../faults.js";
import type { Job, JobResult } from "../job.js";
import { EMPTY_TALLY } from "../tally/tally.js";
import { ENDING, OUT_OF_MEMORY } from "./memory.js";

const CURES_FOR_SLOWNESS = {
  mcts: 'give it fewer "iterations", or cut its simulations short with "playoutMoves", such as 10',
  alphabeta: 'give it fewer "nodes", or less "depth"',
};

/** Says whose fault it is that a thread failed in this batch, or that the watchdog found it `stuck`. */
export function blame(error: unknown, job: Job, heartbeat: Heartbeat, stuck: AbortSignal, ending: number): JobResult {
  if (ending === ENDING.tooMuchOutsideHeap) throw new RunError(`${suspectsOf(job)} ${OUT_OF_MEMORY}`);
  if (heartbeat[BEAT_GAME] === 0) throw new RunError(`a worker thread failed: ${messageOf(error)}`);
  const isSlow = stuck.reason === "slow";
  const cause = isSlow
    ? `took more than ${job.spec.moveTimeout} s over one move (moveTimeout)`
    : stuck.aborted
      ? OUT_OF_MEMORY
      : causeOf(error, ending);
  return { tally: EMPTY_TALLY, fault: faultOf(job, heartbeat, cause, isSlow ? CURES_FOR_SLOWNESS : {}), seconds: 0 };
}

/** Between two games, no heartbeat tells whose code it was. */
function suspectsOf({ spec }: Job): string {
  const { game } = spec;
  const { names, agents } = playersOf(spec);
  const own = names.filter((_, i) => typesIn(agents[i]).some(isModule));
  const suspects = [...new Set(own)].map((name) => `the agent ${quoted(name)}`);
  return listOf([...suspects, ...(isModule(game) || own.length === 0 ? [`the game ${quoted(game)}`] : [])], "or");
}

function causeOf(error: unknown, ending: number): string {
  if (codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY") return OUT_OF_MEMORY;
  return ending === ENDING.exited
    ? "ended its thread, as process.exit does"
    : `crashed its thread: ${messageOf(error)}`;
}
