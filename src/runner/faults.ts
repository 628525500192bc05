import { BEAT_GAME, BEAT_MOVES, BEAT_SEAT, type Heartbeat } from "../match/heartbeat.js";
import { agentSeatOf } from "../match/referee.js";
import { quoted } from "../util/text.js";
import type { Fault, Job } from "./job.js";

/** Blames whoever's code was running, as the heartbeat shows it. */
export function faultOf({ from, spec }: Job, heartbeat: Heartbeat, deed: string): Fault {
  const index = 2 * from + Math.max(heartbeat[BEAT_GAME] - 1, 0);
  const seat = heartbeat[BEAT_SEAT] - 1;
  const who =
    seat < 0
      ? `the game ${quoted(spec.game)}`
      : `the agent ${quoted(spec.names[seat ^ agentSeatOf(index, spec.swapSeats)])}`;
  return { index, moves: heartbeat[BEAT_MOVES], message: `${who} ${deed}` };
}
