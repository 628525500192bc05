import { withPlace } from "../config/plugins.js";
import { breachesOf, usesMathRandom } from "../core/conformance.js";
import { IllegalMove } from "../core/player.js";
import { type Pulse, PULSE_CANCELLED, PULSE_GAME, PULSE_MOVES } from "../core/pulse.js";
import { agentSeatOf, EndlessGame, type Match, Referee } from "../core/referee.js";
import type { State } from "../core/state.js";
import { faultOf } from "./faults.js";
import type { Fault, Job, JobResult } from "./job.js";
import { MoveKeeper } from "./observers.js";
import { RowWriter } from "./rows.js";
import { Scorecard } from "./scorecard.js";
import { TallyBuilder } from "./tally-builder.js";
import { EMPTY_TALLY } from "./tally.js";
import { Scribe } from "./transcript.js";

/** Plays a job on this thread. */
export function playBatch(match: Match, job: Job, pulse: Pulse): JobResult {
  const began = performance.now();
  let result: Omit<JobResult, "seconds">;
  try {
    result = job.inspect
      ? { tally: EMPTY_TALLY, breaches: inspect(match, job, pulse) }
      : job.trace
        ? trace(match, job, job.trace, pulse)
        : tally(match, job, pulse);
  } catch (error) {
    result = { tally: EMPTY_TALLY, fault: faultFrom(error, job, pulse) };
  }
  pulse[PULSE_GAME] = 0;
  return { ...result, seconds: (performance.now() - began) / 1000 };
}

function faultFrom(error: unknown, job: Job, pulse: Pulse): Fault {
  if (error instanceof IllegalMove) return faultOf(job, pulse, `made an illegal move: ${error.message}`);
  return faultOf(
    job,
    pulse,
    error instanceof EndlessGame ? `does not end: ${error.message}` : `threw an error: ${withPlace(error)}`,
  );
}

/** Apart from its caller, so that the code compiled for this loop isn't thrown away at whatever comes after it. */
function playGames(
  referee: Referee,
  { from, to }: Job,
  pulse: Pulse,
  take: (state: State, index: number) => void,
): void {
  for (let index = 2 * from; index < 2 * to && pulse[PULSE_CANCELLED] === 0; index++) {
    pulse[PULSE_GAME] = index - 2 * from + 1;
    take(referee.play(index), index);
  }
}

function tally(match: Match, job: Job, pulse: Pulse): Omit<JobResult, "seconds"> {
  const keeper = job.records || job.early ? new MoveKeeper(match.game, job) : undefined;
  const rows = job.csv && new RowWriter(job, job.csv);
  const referee = new Referee(match, pulse, keeper);
  const builder = new TallyBuilder(match.game, job);
  const cards = [new Scorecard(match.game), new Scorecard(match.game)];
  playGames(referee, job, pulse, (state, index) => {
    const card = cards[index % 2];
    card.fill(state, index, agentSeatOf(index, match.swapSeats), referee.moves, referee.hash);
    keeper?.endGame(card);
    rows?.add(card);
    if (index % 2 === 1) builder.add(cards[0], card);
  });
  return { tally: builder.build(referee.ledgers), csv: rows?.finish(), records: keeper?.finish() };
}

function inspect(match: Match, job: Job, pulse: Pulse): string[] {
  if (job.inspect === "game") {
    pulse[PULSE_GAME] = 1;
    return breachesOf(match.game, match.rules, {
      games: 20,
      maxMoves: match.maxMoves,
      onMove: () => pulse[PULSE_MOVES]++,
      describe: withPlace,
    });
  }
  const sketches = new Set<string>();
  const isRandom = usesMathRandom(() => [1, 2].forEach(() => sketches.add(tally(match, job, pulse).tally.sketch)));
  if (isRandom) return ["it calls Math.random, so its games can't be repeated; use the rng that choose() is given"];
  return sketches.size > 1
    ? [
        "it plays the same games differently the second time; it may keep something from game to game, or read the clock",
      ]
    : [];
}

function trace(
  match: Match,
  job: Job,
  { index, stopAfter }: NonNullable<Job["trace"]>,
  pulse: Pulse,
): Omit<JobResult, "seconds"> {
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
