import type { PlayedGame } from "../match/game-run.js";
import { BEAT_CANCELLED, BEAT_GAME, type Heartbeat } from "../match/heartbeat.js";
import { agentSeatOf, type Match, Referee, isStepped } from "../match/referee.js";
import { playWhole } from "../match/whole.js";
import type { Collector } from "./collectors/collector.js";
import { collectorsFor, gather, observerOf } from "./collectors/index.js";
import type { BatchOutput, Job } from "./job.js";
import { Scorecard } from "./tally/scorecard.js";
import { EMPTY_TALLY } from "./tally/tally.js";

/** Plays the game of an index. It returns a promise only where something must be waited for. */
type Driver = (index: number) => PlayedGame | Promise<PlayedGame>;

function driverOf(match: Match, heartbeat: Heartbeat, collectors: readonly Collector[]): Driver {
  if (!isStepped(match)) return (index) => playWhole(match, index);
  const referee = new Referee(match, heartbeat, observerOf(collectors));
  const beginners = collectors.filter(({ begin }) => begin);
  return (index) => {
    const run = referee.begin(index);
    for (const collector of beginners) collector.begin?.(run.state, agentSeatOf(index, match.swapSeats));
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
  const cards = [new Scorecard(match.game), new Scorecard(match.game)];
  const [enders, pairers] = (["end", "endPair"] as const).map((hook) =>
    collectors.filter((collector) => collector[hook]),
  );
  for (let index = 2 * from; index < 2 * to && heartbeat[BEAT_CANCELLED] === 0; index++) {
    heartbeat[BEAT_GAME] = index - 2 * from + 1;
    const card = cards[index % 2];
    const played = play(index);
    card.fill(played instanceof Promise ? await played : played, index, agentSeatOf(index, match.swapSeats));
    for (const collector of enders) collector.end?.(card);
    if (index % 2 === 1) for (const collector of pairers) collector.endPair?.(cards[0], card);
  }
}

/** Plays the games of a job, and sums them up. */
export async function playAndTally(match: Match, job: Job, heartbeat: Heartbeat): Promise<BatchOutput> {
  const collectors = collectorsFor(job.collect ?? {}, job, match);
  await playGames(match, job, heartbeat, collectors);
  return heartbeat[BEAT_CANCELLED] === 0 ? gather(collectors) : { tally: EMPTY_TALLY };
}
