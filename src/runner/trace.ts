import { InputError } from "../contract/errors.js";
import { NEEDS_MOVES } from "../contract/game.js";
import type { GameRun } from "../match/game-run.js";
import { BEAT_GAME, type Heartbeat } from "../match/heartbeat.js";
import { agentSeatOf, type Match, Referee, setupOf, diceOf, isStepped } from "../match/referee.js";
import { startIndexOf } from "../match/start.js";
import { faultOf } from "./faults.js";
import type { BatchOutput, Examination, Fault, Job } from "./job.js";
import { Scorecard } from "./tally/scorecard.js";
import { EMPTY_TALLY } from "./tally/tally.js";
import { describeThrown } from "./thrown.js";
import { Transcriber } from "./transcript.js";

/** One game as a transcript; if it breaks off, as far as it got. */
export async function trace(
  match: Match,
  job: Job,
  { index, stopAfter }: Examination & { kind: "trace" },
  heartbeat: Heartbeat,
): Promise<BatchOutput> {
  if (!isStepped(match)) throw new InputError(NEEDS_MOVES);
  const transcriber = new Transcriber(match.game);
  let fault: Fault | undefined;
  const seat = agentSeatOf(index, match.swapSeats);
  const start = startIndexOf(match, index);
  let run: GameRun | undefined;
  heartbeat[BEAT_GAME] = index - 2 * job.from + 1;
  try {
    run = new Referee({ ...match, maxMoves: stopAfter ?? match.maxMoves }, heartbeat, transcriber).begin(index);
    await run.playOut();
    new Scorecard(match.game).fill(run, index, 0);
  } catch (error) {
    fault = faultOf(job, heartbeat, describeThrown(error));
  }
  const { names } = job.spec;
  const dice = diceOf(match, index);
  const seats = seat === 0 ? names : names.toReversed();
  const transcript = transcriber.finish(seats, run?.state ?? match.open(seat, start, dice), run?.outcome);
  return { tally: EMPTY_TALLY, transcript: { ...transcript, setting: setupOf(match, seat, start, dice) }, fault };
}
