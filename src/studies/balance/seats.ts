import { intervalCells, type Row } from "../../contract/table.js";
import { finding, moreGames, noVerdict, type Rerun } from "../../engine/answers.js";
import { doubtAbout, gamesToClear, gapsTo } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { fixed, percent, withInterval } from "../../output/numbers.js";
import { scoreWithInterval, under, yesNo } from "../../output/words.js";
import { estimate } from "../../runner/tally/figures.js";
import { seatsJudgedBy, WINS } from "../../runner/tally/measure.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { type Histogram, middleOf } from "../../stats/histogram.js";
import { placeOf, wilson } from "../../stats/intervals.js";
import { totalOf } from "../../stats/series.js";
import { counted, listOf } from "../../util/text.js";
import { marginCells } from "./margin-cells.js";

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
  const measure = seatsJudgedBy([tally]);
  const { even, words } = measure;
  const seat = measure.ofFirstSeat(tally);
  const limit = measure.limit(bias);
  const [wins, draws, moves] = ["first_seat_score", "draw_rate", "moves_mean"].map((column) => estimate(tally, column));
  const doubt = doubtAbout(tally, "figure");
  const verdictAt = (score: number): string =>
    Math.abs(score - even) <= limit ? "fair" : `favours seat ${score > even ? 1 : 2}`;
  const sure = !doubt && verdictAt(seat.low) === verdictAt(seat.high);
  const isCarried = sure || (!doubt && verdictAt(seat.value) !== "fair" && placeOf(seat, even, even) === "outside");
  const verdict = isCarried ? verdictAt(seat.value) : "inconclusive";
  const probably = sure ? "" : "probably ";
  const headline =
    verdict === "fair"
      ? `The seats are fair: seat 1 ${words.does(seat.value)}.`
      : verdict === "inconclusive"
        ? "It is still open whether the seats are fair."
        : `The game ${probably}${verdict}, which ${words.does(Math.max(seat.value, measure.opposite(seat).value))}.`;
  const advice = verdict === "fair" ? null : "Give the other seat something in return, or change who moves when.";
  const sequel = sure
    ? { advice, next: null }
    : moreGames(gamesToClear(gapsTo(seat, [even - limit, even + limit]), games), games, rerun);

  const { margin, early_lead: led, early_lead_won: won } = tally.series;
  const gap = margin && totalGap(margin.histogram) / games / 1000;
  const leader = led && totalOf(led) > 0 ? wilson(totalOf(won) / totalOf(led), totalOf(led)) : undefined;
  const facts = [
    ...(measure === WINS ? [] : [`seat 1 ${words.doesWithInterval(seat)}`]),
    `seat 1 scores ${scoreWithInterval(wins)}`,
    `${percent(draws.value)} are draws`,
    `a game has ${fixed(moves.value, 0)} moves`,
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
      ...intervalCells("first_seat_score", wins),
      verdict,
      sure: yesNo(sure),
      ...intervalCells("draw_rate", draws),
      ...intervalCells("moves_mean", moves),
      gap_mean: gap ?? null,
      ...intervalCells("half_time_leader_wins", leader),
      ...marginCells("first_seat_margin", seat, measure),
    },
  };
}
