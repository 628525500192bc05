// What studies go by: wins, or the lead in points. Limits are always set in score, and a measure translates them.
import type { Seat } from "../../contract/state.js";
import { decimalsFor, fixed, signed, withInterval } from "../../output/numbers.js";
import { columnInWords, inPoints, pointsWithInterval, scoreInWords, scoreWithInterval } from "../../output/words.js";
import { complement, type Estimate, type Interval, negated, Z95 } from "../../stats/intervals.js";
import { type Pattern, patternOf } from "../../stats/shared-luck.js";
import { normalDensity, zFor } from "../../stats/significance.js";
import { headToHead, rateOf } from "./figures.js";
import { firstSeatLead, leadOf, scoreOfLead, spreadOf } from "./margin.js";
import { seatsIn } from "./places.js";
import { gamesOf, type Tally } from "./tally.js";

export interface Measure {
  /** The game's points, if it goes by the lead in them. */
  readonly points?: string;
  /** How far the margin of one game then strays. */
  readonly spread?: number;
  /** Its column of summary.csv, and its list in `Tally.byPair`. */
  readonly column: "score" | "margin_mean";
  readonly series: "score" | "margin";
  /** Where neither side is better. */
  readonly even: number;
  /** The most that it can change. */
  readonly most: number;
  /** How far the one imagined pair lies from the others, which keeps like pairs from looking certain. */
  readonly reach: number;
  /** The score that one more of it is worth, in an even game. */
  readonly slope: number;
  /** The agent's, or with seat 1 the opponent's. */
  of(tally: Tally, z?: number, seat?: Seat): Estimate;
  ofFirstSeat(tally: Tally, z?: number): Estimate;
  patternOf(tally: Tally, sign?: number): Pattern;
  /** The other side's. */
  opposite<T extends Interval>(figure: T): T;
  /** The change that counts as much as this change in score. */
  limit(score: number): number;
  readonly words: MeasureWords;
}

/** A change in score is in "points". One in the lead is always "a game", since a game's points may be called that too. */
interface MeasureWords {
  readonly noun: "score" | "lead";
  /** "54.8%", or "+1.0 coins a game". */
  figure(value: number): string;
  withInterval(figure: Interval): string;
  /** "scores 54.8%", or "leads by 1.0 coins a game". */
  does(value: number): string;
  doesWithInterval(figure: Interval): string;
  /** Of a difference: "3 points", or "0.25 coins a game". */
  size(difference: number): string;
  difference(difference: Interval, isChange?: boolean): string;
}

export const WINS: Measure = {
  column: "score",
  series: "score",
  even: 0.5,
  most: 1,
  reach: 1,
  slope: 1,
  of: (tally, z, seat = 0) => (seat === 0 ? rateOf(tally, "score", z) : complement(rateOf(tally, "score", z))),
  ofFirstSeat: (tally, z) => rateOf(tally, "first_seat_score", z),
  patternOf: ({ groups }, sign) => patternOf(groups, sign),
  opposite: complement,
  limit: (score) => score,
  words: {
    noun: "score",
    figure: scoreInWords,
    withInterval: scoreWithInterval,
    does: (score) => `scores ${scoreInWords(score)}`,
    doesWithInterval: (score) => `scores ${scoreWithInterval(score)}`,
    size: inPoints,
    difference: pointsWithInterval,
  },
};

/** Two digits, but no finer than a metric is kept. */
const decimalsOf = (value: number): number =>
  value === 0 ? 0 : Math.max(0, Math.min(3, 1 - Math.floor(Math.log10(Math.abs(Number(value.toPrecision(2)))))));

/** "coins a game" */
export const leadUnit = (points: string): string => `${columnInWords(points)} a game`;

function leadWords(points: string): MeasureWords {
  const unit = leadUnit(points);
  const size = (lead: number): string => `${fixed(Math.abs(lead), decimalsOf(lead))} ${unit}`;
  const difference = (lead: Interval, isChange = false): string =>
    `${withInterval(lead, decimalsFor(lead), isChange ? signed : fixed)} ${unit}`;
  return {
    noun: "lead",
    figure: (lead) => `${signed(lead, decimalsOf(lead))} ${unit}`,
    withInterval: (lead) => difference(lead, true),
    does: (lead) => `${lead < 0 ? "trails" : "leads"} by ${size(lead)}`,
    doesWithInterval: (lead) =>
      lead.value < 0 ? `trails by ${difference(negated(lead))}` : `leads by ${difference(lead)}`,
    size,
    difference,
  };
}

/** `spread` is that of one game's margin. */
export function byMargin(points: string, spread: number): Measure {
  return {
    points,
    spread,
    column: "margin_mean",
    series: "margin",
    even: 0,
    most: Infinity,
    reach: 2 * spread,
    slope: normalDensity(0) / spread,
    of: (tally, z, seat = 0) => (seat === 0 ? leadOf(tally, z) : negated(leadOf(tally, z))),
    ofFirstSeat: firstSeatLead,
    patternOf: ({ groups, margins }, sign) =>
      patternOf(groups && margins && { pairs: groups.pairs, halves: margins.groups }, sign),
    opposite: negated,
    limit: (score) => Math.sign(score) * spread * zFor(1 - 2 * Math.abs(score)),
    words: leadWords(points),
  };
}

/** A change in score that was counted in proportion, in the measure's own unit. */
export const fromScore = ({ value, low, high }: Interval, { slope }: Measure): Interval => ({
  value: value / slope,
  low: low / slope,
  high: high / slope,
});

/** "3 points of score", or "a lead of 0.25 coins a game", from such a change. */
export const gainInWords = (score: number, { points, slope, words }: Measure): string =>
  points === undefined ? `${words.size(score)} of score` : `a lead of ${words.size(score / slope)}`;

/** The spread that these tallies share. Where no margin strays, one point stands in. */
export function sharedSpread(tallies: readonly Tally[]): number {
  const played = tallies.filter((tally) => gamesOf(tally) > 0);
  return Math.sqrt(played.reduce((sum, tally) => sum + spreadOf(tally) ** 2, 0) / played.length) || 1;
}

/** What tallies that are compared go by. They share one spread, so that the higher lead is always the better one. */
export function judgedBy(tallies: readonly Tally[]): Measure {
  const points = tallies.find(({ stakes }) => stakes !== undefined)?.stakes;
  return points === undefined ? WINS : byMargin(points, sharedSpread(tallies));
}

/** What the seats go by. Only one of two seats has a lead, and the first releases didn't keep it. */
export const seatsJudgedBy = (tallies: readonly Tally[]): Measure =>
  tallies.every((tally) => seatsIn(tally) === 2 && (tally.margins ?? !tally.swapSeats)) ? judgedBy(tallies) : WINS;

/** The agent's score. Where its games go by the margin, it is the score that the lead would be worth in an even game. */
export const judgedScore = (tally: Tally, z = Z95): Estimate =>
  tally.stakes === undefined ? headToHead(tally, z) : scoreOfLead(tally, z);
