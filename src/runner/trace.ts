import { type Pulse, PULSE_GAME } from "../core/pulse.js";
import { agentSeatOf, type Match, Referee } from "../core/referee.js";
import type { Fault, Job, Yield } from "./job.js";
import { Scorecard } from "./scorecard.js";
import { EMPTY_TALLY } from "./tally.js";
import { faultFrom } from "./thrown.js";
import { Scribe } from "./transcript.js";

/** One game as a transcript; if it breaks off, as far as it got. */
export function trace(match: Match, job: Job, { index, stopAfter }: NonNullable<Job["trace"]>, pulse: Pulse): Yield {
  const scribe = new Scribe(match.game, match.rules);
  let fault: Fault | undefined;
  pulse[PULSE_GAME] = index - 2 * job.from + 1;
  try {
    const state = new Referee({ ...match, maxMoves: stopAfter ?? match.maxMoves }, pulse, scribe).play(index);
    new Scorecard(match.game).fill(state, index, 0, 0, 0);
  } catch (error) {
    fault = faultFrom(error, job, pulse);
  }
  const { names } = job.setup;
  const seats = agentSeatOf(index, match.swapSeats) === 0 ? names : names.toReversed();
  return { tally: EMPTY_TALLY, transcript: scribe.finish(seats), fault };
}
