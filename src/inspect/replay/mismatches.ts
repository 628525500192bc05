import { InputError } from "../../contract/errors.js";
import type { PlayedGame } from "../../match/game-run.js";
import { seatingsOf } from "../../match/seating.js";
import { GAMES } from "../../runner/collectors/games-csv.js";
import type { Job } from "../../runner/job.js";
import { figureNames, Scorecard } from "../../runner/tally/scorecard.js";
import type { Transcript } from "../../runner/transcript.js";
import { GamesReader } from "../../store/games-csv.js";
import type { Stored } from "../../store/read-result.js";
import { type Shard, shareOf } from "../../studies/run/shard.js";

const asPlayed = ({ outcome, steps, metrics }: Transcript): PlayedGame => ({
  outcome,
  moves: steps.length,
  hash: 0,
  unseededHash: 0,
  choiceless: 0,
  metrics: (seat) => metrics[seat],
});

/** Where the game just played differs from its row of games.csv. It has a transcript for each of its seatings. */
export async function mismatches(
  stored: Stored,
  { spec, firstGame = 1 }: Job,
  number: number,
  transcripts: readonly Transcript[],
): Promise<string[]> {
  const { config, game, details } = stored.result;
  const { from, to } = shareOf(config.games, details.shard as Shard | undefined);
  const index = number - firstGame;
  if (!stored.manifest.files.includes(GAMES) || index < 2 * from || index >= 2 * to) return [];
  const [{ seats, metrics }] = transcripts;
  const lost = game.metrics.find((name) => !(name in metrics[0]));
  if (lost !== undefined)
    return [`it could not be compared with the stored result: the game has no metric ${lost} now`];
  const card = new Scorecard({ game, seats: seats.length });
  seatingsOf(
    seats.length,
    spec,
  )(index).forEach((seating, run) => card.take(asPlayed(transcripts[run]), index, seating));
  const reader = new GamesReader(stored.folder, stored.result);
  try {
    const row = await reader.row(number);
    const now = [card.result / 2, ...card.figures];
    const then = [row.score, ...row.figures];
    const changes = ["score", ...figureNames(game.metrics)].flatMap((name, i) =>
      Math.abs(now[i] - then[i]) > 0.00051 ? `${name} is ${now[i]}, not ${then[i]}` : [],
    );
    return changes.length > 0 ? [`the replayed game differs from the stored one: ${changes.join("; ")}`] : [];
  } catch (error) {
    if (error instanceof InputError) return [`it could not be compared with the stored result: ${error.message}`];
    throw error;
  } finally {
    await reader.close();
  }
}
