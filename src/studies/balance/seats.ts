import { intervalCells, type Row } from "../../contract/table.js";
import { finding, moreGames, noVerdict, type Rerun } from "../../engine/answers.js";
import { doubtAbout, gamesToClear, gapsTo } from "../../engine/evidence.js";
import { doubtAboutStakes, judgeShares, type Share, sharesInWords } from "../../engine/seat-shares.js";
import type { Answer } from "../../output/answer.js";
import { fixed, percent, withInterval } from "../../output/numbers.js";
import { scoreInWords, scoreWithInterval, under, yesNo } from "../../output/words.js";
import { estimate } from "../../runner/tally/figures.js";
import { seatsJudgedBy, WINS } from "../../runner/tally/measure.js";
import { seatsIn } from "../../runner/tally/places.js";
import { countsMoves, gamesOf, type Tally } from "../../runner/tally/tally.js";
import { type Histogram, middleOf } from "../../stats/histogram.js";
import { placeOf, wilson } from "../../stats/intervals.js";
import { totalOf } from "../../stats/series.js";
import { counted, listOf } from "../../util/text.js";
import { aloneInWords, loneAnswer } from "../run/places.js";
import { marginCells } from "./margin-cells.js";

const totalGap = (margins: Histogram): number =>
  margins.entries.reduce((sum, count, i) => sum + count * Math.abs(middleOf(margins, i)), 0);

interface JudgedSeats {
  readonly verdict: string;
  readonly sure: boolean;
  /** Of seats.csv. */
  readonly cells: Row;
  /** Of places.csv, for three seats or more. */
  readonly places?: readonly Row[];
  readonly answer: Answer;
}

/** The columns of seats.csv that every number of seats has. Those about two sides are empty. */
function plainCells(tally: Tally, verdict: string, sure: boolean): Row {
  return {
    games: gamesOf(tally),
    ...intervalCells("first_seat_score", undefined),
    verdict,
    sure: yesNo(sure),
    ...intervalCells("draw_rate", undefined),
    ...intervalCells("moves_mean", countsMoves(tally) ? estimate(tally, "moves_mean") : undefined),
    gap_mean: null,
    ...intervalCells("half_time_leader_wins", undefined),
  };
}

function judgeOneSeat(tally: Tally, variant: string, agent: string, rerun: Rerun): JudgedSeats {
  const doubt = doubtAbout(tally, "figure");
  const headline = under(variant, `The game has one seat, so none is favoured; ${aloneInWords(agent, tally)}.`);
  const { evidence } = loneAnswer({ variant, agent, tally });
  const answer = doubt ? noVerdict(variant, agent, doubt, rerun) : finding("seats", headline, evidence);
  return { verdict: "one seat", sure: true, cells: plainCells(tally, "one seat", true), answer };
}

const verdictOfSeat = ({ lies, isAbove }: Share): string =>
  ({ within: "fair", across: "inconclusive", outside: isAbove ? "favoured" : "handicapped" })[lies];

/** `bias` is what one of two seats may be off by, and so half the part of its even share that any seat may. */
function judgeManySeats(tally: Tally, bias: number, variant: string, agent: string, rerun: Rerun): JudgedSeats {
  const games = gamesOf(tally);
  const doubt = doubtAboutStakes(tally) ?? doubtAbout(tally, "figure");
  const { shares, isFair, unfair, suspect, gamesNeeded } = judgeShares(tally, 2 * bias);
  const named = doubt ? undefined : (unfair ?? suspect);
  const sure = !doubt && (isFair || unfair !== undefined);
  const verdictOn = ({ seat, isAbove }: Share): string => `${isAbove ? "favours" : "handicaps"} seat ${seat + 1}`;
  const verdict = named ? verdictOn(named) : sure ? "fair" : "inconclusive";
  const even = scoreInWords(1 / shares.length);
  const headline = named
    ? `The game ${sure ? "" : "probably "}${verdict}, which comes first in ${scoreInWords(named.value)} of games; an even share is ${even}.`
    : sure
      ? `The seats are fair: each of the ${shares.length} comes first in about ${even} of games.`
      : "It is still open whether the seats are fair.";
  const whom = named?.isAbove ? "the other seats" : "that seat";
  const advice = named && `Give ${whom} something in return, or change who moves when.`;
  const sequel = sure ? { advice } : moreGames(gamesNeeded, games, rerun);
  const evidence = `Over ${counted(games, "game")} with ${agent} in every seat, ${sharesInWords(shares)}`;
  return {
    verdict,
    sure,
    cells: plainCells(tally, verdict, sure),
    places: shares.map((share) => ({
      seat: share.seat + 1,
      games,
      ...intervalCells("first_place_rate", share),
      verdict: doubt ? "inconclusive" : verdictOfSeat(share),
    })),
    answer: doubt
      ? noVerdict(variant, "the seats", doubt, rerun)
      : finding("seats", under(variant, headline), evidence, { ...sequel, sure }),
  };
}

/** How the game itself goes, from an agent's games against itself. Those are independent of each other. */
export function judgeSeats(tally: Tally, bias: number, variant: string, agent: string, rerun: Rerun): JudgedSeats {
  if (seatsIn(tally) === 1) return judgeOneSeat(tally, variant, agent, rerun);
  if (seatsIn(tally) > 2) return judgeManySeats(tally, bias, variant, agent, rerun);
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
      ...plainCells(tally, verdict, sure),
      ...intervalCells("first_seat_score", wins),
      ...intervalCells("draw_rate", draws),
      gap_mean: gap ?? null,
      ...intervalCells("half_time_leader_wins", leader),
      ...marginCells("first_seat_margin", seat, measure),
    },
  };
}
