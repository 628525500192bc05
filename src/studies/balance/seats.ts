import { intervalCells, type Row } from "../../contract/table.js";
import { finding, moreGames, noVerdict, type Rerun } from "../../engine/answers.js";
import { doubtAbout, gamesToClear, gapsTo } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { fixed, percent, withInterval } from "../../output/numbers.js";
import { scoreInWords, scoreWithInterval, under, yesNo } from "../../output/words.js";
import { estimate } from "../../runner/tally/figures.js";
import { countsMoves, gamesOf, type Tally } from "../../runner/tally/tally.js";
import { type Histogram, middleOf } from "../../stats/histogram.js";
import { placeOf, wilson } from "../../stats/intervals.js";
import { totalOf } from "../../stats/series.js";
import { counted, listOf } from "../../util/text.js";

const totalGap = (margins: Histogram): number =>
  margins.entries.reduce((sum, count, i) => sum + count * Math.abs(middleOf(margins, i)), 0);

/** How the game itself goes, from an agent's games against itself. Those are independent of each other. */
export function judgeSeats(
  tally: Tally,
  bias: number,
  variant: string,
  agent: string,
  rerun: Rerun,
): { verdict: string; sure: boolean; cells: Row; answer: Answer } {
  const games = gamesOf(tally);
  const [seat, draws, moves] = ["first_seat_score", "draw_rate", "moves_mean"].map((column) => estimate(tally, column));
  const doubt = doubtAbout(tally, "figure");
  const verdictAt = (score: number): string =>
    Math.abs(score - 0.5) <= bias ? "fair" : `favours seat ${score > 0.5 ? 1 : 2}`;
  const sure = !doubt && verdictAt(seat.low) === verdictAt(seat.high);
  const isCarried = sure || (!doubt && verdictAt(seat.value) !== "fair" && placeOf(seat, 0.5, 0.5) === "outside");
  const verdict = isCarried ? verdictAt(seat.value) : "inconclusive";
  const probably = sure ? "" : "probably ";
  const headline =
    verdict === "fair"
      ? `The seats are fair: seat 1 scores ${scoreInWords(seat.value)}.`
      : verdict === "inconclusive"
        ? "It is still open whether the seats are fair."
        : `The game ${probably}${verdict}, which scores ${scoreInWords(Math.max(seat.value, 1 - seat.value))}.`;
  const advice = verdict === "fair" ? null : "Give the other seat something in return, or change who moves when.";
  const sequel = sure
    ? { advice, next: null }
    : moreGames(gamesToClear(gapsTo(seat, [0.5 - bias, 0.5 + bias]), games), games, rerun);

  const { margin, early_lead: led, early_lead_won: won } = tally.series;
  const gap = margin && totalGap(margin.histogram) / games / 1000;
  const leader = led && totalOf(led) > 0 ? wilson(totalOf(won) / totalOf(led), totalOf(led)) : undefined;
  const facts = [
    `seat 1 scores ${scoreWithInterval(seat)}`,
    `${percent(draws.value)} are draws`,
    ...(countsMoves(tally) ? [`a game has ${fixed(moves.value, 0)} moves`] : []),
    ...(margin ? [`the sides end ${fixed(gap, 1)} apart`] : []),
    ...(leader ? [`whoever leads at half-time wins ${withInterval(leader, 0, percent)}`] : []),
  ];
  const evidence = `Over ${counted(games, "game")} of ${agent} against itself, ${listOf(facts)}.`;
  return {
    verdict,
    sure,
    answer: doubt
      ? noVerdict(variant, "the seats", doubt, rerun)
      : finding("seats", under(variant, headline), evidence, { ...sequel, sure }),
    cells: {
      games,
      ...intervalCells("first_seat_score", seat),
      verdict,
      sure: yesNo(sure),
      ...intervalCells("draw_rate", draws),
      ...intervalCells("moves_mean", countsMoves(tally) ? moves : undefined),
      gap_mean: gap ?? null,
      ...intervalCells("half_time_leader_wins", leader),
    },
  };
}
