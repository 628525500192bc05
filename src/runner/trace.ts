import { InputError } from "../contract/errors.js";
import { NEEDS_MOVES } from "../contract/game.js";
import type { GameRun } from "../match/game-run.js";
import { BEAT_GAME, type Heartbeat } from "../match/heartbeat.js";
import { type Match, Referee, setupOf, diceOf, isStepped } from "../match/referee.js";
import { bySeat } from "../match/seating.js";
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
  { index, run = 0, stopAfter }: Examination & { kind: "trace" },
  heartbeat: Heartbeat,
): Promise<BatchOutput> {
  if (!isStepped(match)) throw new InputError(NEEDS_MOVES);
  const start = startIndexOf(match, index);
  const dice = diceOf(match, index);
  heartbeat[BEAT_GAME] = index - 2 * job.from + 1;
  const seating = match.seatings(index)[run];
  const transcriber = new Transcriber(match.game, match.seats);
  const referee = new Referee({ ...match, maxMoves: stopAfter ?? match.maxMoves }, heartbeat, transcriber);
  let fault: Fault | undefined;
  let played: GameRun | undefined;
  try {
    played = referee.begin(index, seating);
    await played.playOut();
    new Scorecard(match).take(played, index, { ...seating, agent: Math.max(0, seating.agent) });
  } catch (error) {
    fault = faultOf(job, heartbeat, describeThrown(error));
  }
  const state = played?.state ?? match.open(seating, start, dice);
  const transcript = transcriber.finish(bySeat(seating, match.names), state, played?.outcome);
  return { tally: EMPTY_TALLY, transcript: { ...transcript, setting: setupOf(match, seating, start, dice) }, fault };
}
