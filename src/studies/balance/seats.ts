import { intervalCells, type Row } from "../../contract/table.js";
import { repeatsCaution } from "../../engine/cautions.js";
import { fixed, percent, withInterval } from "../../output/numbers.js";
import { distinctGames, estimate } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { middleOf } from "../../stats/histogram.js";
import { wilson } from "../../stats/intervals.js";
import { totalOf } from "../../stats/series.js";

/** How the game itself goes, from an agent's games against itself. Those are independent of each other. */
export function judgeSeats(
  tally: Tally,
  bias: number,
): { verdict: string; sure: boolean; cells: Row; sentence: string } {
  const games = gamesOf(tally);
  const [seat, draws, moves] = ["first_seat_score", "draw_rate", "moves_mean"].map((column) => estimate(tally, column));
  const repeats = repeatsCaution(distinctGames(tally), games);
  const verdictAt = (score: number): string =>
    Math.abs(score - 0.5) <= bias ? "fair" : `favours seat ${score > 0.5 ? 1 : 2}`;
  const verdict = repeats ? "inconclusive" : verdictAt(seat.value);
  const sure = !repeats && verdictAt(seat.low) === verdictAt(seat.high);

  const { margin, early_lead: led, early_lead_won: won } = tally.series;
  const gap =
    margin &&
    margin.histogram.entries.reduce((sum, count, i) => sum + count * Math.abs(middleOf(margin.histogram, i)), 0) /
      games /
      1000;
  const leader = led && totalOf(led) > 0 ? wilson(totalOf(won) / totalOf(led), totalOf(led)) : undefined;
  const facts = [
    `seat 1 scores ${withInterval(seat)}`,
    `${percent(draws.value)} are draws`,
    `a game has ${fixed(moves.value, 0)} moves`,
    ...(margin ? [`the sides end ${fixed(gap, 1)} apart`] : []),
    ...(leader ? [`whoever leads at half-time wins ${withInterval(leader, 0, percent)}`] : []),
  ];
  return {
    verdict,
    sure,
    sentence:
      repeats ??
      `the game ${verdict === "fair" ? "is fair to both seats" : verdict}${sure ? "" : " (not sure)"}: ${facts.join(", ")}`,
    cells: {
      games,
      ...intervalCells("first_seat_score", seat),
      verdict,
      sure: sure ? "yes" : "no",
      ...intervalCells("draw_rate", draws),
      ...intervalCells("moves_mean", moves),
      gap_mean: gap ?? null,
      ...intervalCells("half_time_leader_wins", leader),
    },
  };
}
