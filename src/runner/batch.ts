import type { PlayedGame } from "../match/game-run.js";
import { BEAT_GAME, beatOn, type Heartbeat, BEAT_CANCELLED } from "../match/heartbeat.js";
import { type Match, Referee, isStepped } from "../match/referee.js";
import type { Seating } from "../match/seating.js";
import { playWhole } from "../match/whole.js";
import { stopBusyChildren } from "../plugins/process/child.js";
import type { Collector } from "./collectors/collector.js";
import { collectorsFor, gather, observerOf } from "./collectors/index.js";
import { faultOf } from "./faults.js";
import { inspect } from "./inspect.js";
import type { BatchOutput, Job, JobResult } from "./job.js";
import { Scorecard } from "./tally/scorecard.js";
import { EMPTY_TALLY } from "./tally/tally.js";
import { describeThrown } from "./thrown.js";
import { trace } from "./trace.js";

/** Plays the game of an index, with one of its seatings. It returns a promise only where something must be waited for. */
type Driver = (index: number, seating: Seating) => PlayedGame | Promise<PlayedGame>;

function driverOf(match: Match, heartbeat: Heartbeat, collectors: readonly Collector[]): Driver {
  if (!isStepped(match)) return (index, seating) => playWhole(match, index, seating);
  const referee = new Referee(match, heartbeat, observerOf(collectors));
  const beginners = collectors.filter(({ begin }) => begin);
  return (index, seating) => {
    const run = referee.begin(index, seating);
    for (const collector of beginners) collector.begin?.(run.state, seating);
    return run.playOut()?.then(() => run) ?? run;
  };
}

/** Apart from its caller, so that the code compiled for this loop isn't thrown away at whatever comes after it. */
async function playGames(
  match: Match,
  { from, to }: Job,
  heartbeat: Heartbeat,
  collectors: readonly Collector[],
): Promise<void> {
  const play = driverOf(match, heartbeat, collectors);
  const cards = [new Scorecard(match), new Scorecard(match)];
  const enders = collectors.filter(({ end }) => end);
  const pairers = collectors.filter(({ endPair }) => endPair);
  for (let index = 2 * from; index < 2 * to && heartbeat[BEAT_CANCELLED] === 0; index++) {
    heartbeat[BEAT_GAME] = index - 2 * from + 1;
    const card = cards[index % 2];
    const seatings = match.seatings(index);
    for (let i = 0; i < seatings.length; i++) {
      const played = play(index, seatings[i]);
      card.take(played instanceof Promise ? await played : played, index, seatings[i]);
    }
    for (const collector of enders) collector.end?.(card);
    if (index % 2 === 1) for (const collector of pairers) collector.endPair?.(cards[0], card);
  }
}

async function outputOf(match: Match, job: Job, heartbeat: Heartbeat): Promise<BatchOutput> {
  if (job.examination?.kind === "trace") return trace(match, job, job.examination, heartbeat);
  if (job.examination) return { tally: EMPTY_TALLY, inspection: await inspect(match, job, job.examination, heartbeat) };
  const collectors = collectorsFor(job.collect ?? {}, job, match);
  await playGames(match, job, heartbeat, collectors);
  return heartbeat[BEAT_CANCELLED] === 0 ? gather(collectors) : { tally: EMPTY_TALLY };
}

/** Plays a job on this thread. */
export async function playBatch(match: Match, job: Job, heartbeat: Heartbeat): Promise<JobResult> {
  const began = performance.now();
  beatOn(heartbeat);
  const result = await outputOf(match, job, heartbeat).catch((error: unknown) => ({
    tally: EMPTY_TALLY,
    fault: faultOf(job, heartbeat, describeThrown(error)),
  }));
  heartbeat[BEAT_GAME] = 0;
  stopBusyChildren();
  return { ...result, seconds: (performance.now() - began) / 1000 };
}
