import { type Pulse, PULSE_GAME, PULSE_MOVES, PULSE_SEAT } from "../core/pulse.js";
import { agentSeatOf } from "../core/referee.js";
import { quoted } from "../core/text.js";
import type { Fault, Job } from "./job.js";

/** Blames whoever's code was running, as the pulse shows it. */
export function faultOf({ from, setup }: Job, pulse: Pulse, deed: string): Fault {
  const index = 2 * from + Math.max(pulse[PULSE_GAME] - 1, 0);
  const seat = pulse[PULSE_SEAT] - 1;
  const who =
    seat < 0
      ? `the game ${quoted(setup.game)}`
      : `the agent ${quoted(setup.names[seat ^ agentSeatOf(index, setup.swapSeats)])}`;
  return { index, moves: pulse[PULSE_MOVES], message: `${who} ${deed}` };
}
