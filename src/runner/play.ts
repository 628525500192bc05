import { type Pulse, PULSE_CANCELLED, PULSE_GAME } from "../core/pulse.js";
import { agentSeatOf, type Match, Referee } from "../core/referee.js";
import type { State } from "../core/state.js";
import type { Job, Yield } from "./job.js";
import { MoveKeeper } from "./observers.js";
import { RowWriter } from "./rows.js";
import { Scorecard } from "./scorecard.js";
import { TallyBuilder } from "./tally-builder.js";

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

/** Plays the games of a job, and sums them up. */
export function playAndTally(match: Match, job: Job, pulse: Pulse): Yield {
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
