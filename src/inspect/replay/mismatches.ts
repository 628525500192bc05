import { InputError } from "../../contract/errors.js";
import { scoreAgainst } from "../../contract/seats.js";
import { seatingsOf } from "../../match/seating.js";
import { GAMES } from "../../runner/collectors/games-csv.js";
import type { Job } from "../../runner/job.js";
import { figureNames } from "../../runner/tally/scorecard.js";
import type { Transcript } from "../../runner/transcript.js";
import { GamesReader } from "../../store/games-csv.js";
import type { Stored } from "../../store/read-result.js";
import { type Shard, shareOf } from "../../studies/run/shard.js";

/** Where the game just played differs from its row of games.csv. */
export async function mismatches(
  stored: Stored,
  { spec, firstGame = 1 }: Job,
  number: number,
  { outcome, metrics, steps }: Transcript,
): Promise<string[]> {
  const { config, game, details } = stored.result;
  const { from, to } = shareOf(config.games, details.shard as Shard | undefined);
  const index = number - firstGame;
  if (!outcome || !stored.manifest.files.includes(GAMES) || index < 2 * from || index >= 2 * to) return [];
  const reader = new GamesReader(stored.folder, stored.result);
  try {
    const row = await reader.row(number);
    const [{ agent: seat, opponent }] = seatingsOf(metrics.length, spec)(index);
    const now = [
      scoreAgainst(outcome, seat, opponent),
      steps.length,
      ...[seat, opponent].flatMap((each) => game.metrics.map((name) => metrics[each][name])),
    ];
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
