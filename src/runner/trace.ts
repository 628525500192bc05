import { InputError } from "../contract/errors.js";
import { NEEDS_MOVES } from "../contract/game.js";
import type { GameRun } from "../match/game-run.js";
import { BEAT_GAME, type Heartbeat } from "../match/heartbeat.js";
import { type Match, Referee, setupOf, diceOf, isStepped } from "../match/referee.js";
import { bySeat, type Seating } from "../match/seating.js";
import { startIndexOf } from "../match/start.js";
import { faultOf } from "./faults.js";
import type { BatchOutput, Examination, Fault, Job } from "./job.js";
import { Scorecard } from "./tally/scorecard.js";
import { EMPTY_TALLY } from "./tally/tally.js";
import { describeThrown } from "./thrown.js";
import { Transcriber } from "./transcript.js";

/** One game as a transcript; if it breaks off, as far as it got. With one seat it is the agent's, unless the opponent's breaks off. */
export async function trace(
  match: Match,
  job: Job,
  { index, stopAfter }: Examination & { kind: "trace" },
  heartbeat: Heartbeat,
): Promise<BatchOutput> {
  if (!isStepped(match)) throw new InputError(NEEDS_MOVES);
  const start = startIndexOf(match, index);
  const dice = diceOf(match, index);
  heartbeat[BEAT_GAME] = index - 2 * job.from + 1;
  const traced = async (seating: Seating): Promise<BatchOutput> => {
    const transcriber = new Transcriber(match.game, match.seats);
    let fault: Fault | undefined;
    let run: GameRun | undefined;
    try {
      run = new Referee({ ...match, maxMoves: stopAfter ?? match.maxMoves }, heartbeat, transcriber).begin(
        index,
        seating,
      );
      await run.playOut();
      new Scorecard(match).take(run, index, { ...seating, agent: 0 });
    } catch (error) {
      fault = faultOf(job, heartbeat, describeThrown(error));
    }
    const state = run?.state ?? match.open(seating, start, dice);
    const transcript = transcriber.finish(bySeat(seating, match.names), state, run?.outcome);
    return { tally: EMPTY_TALLY, transcript: { ...transcript, setting: setupOf(match, seating, start, dice) }, fault };
  };
  const [first, second] = match.seatings(index);
  const own = await traced(first);
  const other = second && !own.fault ? await traced(second) : undefined;
  return other?.fault ? other : own;
}
