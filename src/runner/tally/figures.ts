import { countDistinct } from "../../stats/distinct.js";
import { ELO_PER_LOGIT, eloInterval, eloOf, scoreAt } from "../../stats/elo.js";
import { type Estimate, rateOfPairs, Z95 } from "../../stats/intervals.js";
import { meanOf, pairsDiffer } from "../../stats/series.js";
import { figureNames } from "./scorecard.js";
import { gamesOf, type Tally } from "./tally.js";

/** A figure of one pair, from the agent's scores in its two games. Nothing if the agent never has that seat. */
type PairFigure = (first: number, second: number, swapSeats: boolean) => number | undefined;

export const RATES: Readonly<Record<string, PairFigure>> = {
  score: (a, b) => (a + b) / 2,
  win_rate: (a, b) => (Number(a === 1) + Number(b === 1)) / 2,
  draw_rate: (a, b) => (Number(a === 0.5) + Number(b === 0.5)) / 2,
  first_seat_score: (a, b, swapSeats) => (a + (swapSeats ? 1 - b : b)) / 2,
  score_as_first: (a, b, swapSeats) => (swapSeats ? a : (a + b) / 2),
  score_as_second: (_, b, swapSeats) => (swapSeats ? b : undefined),
};

export const isRate = (column: string): boolean => Object.hasOwn(RATES, column);

/** The columns of summary.csv that have an interval. */
export function estimatedColumns(
  { metrics, points }: { metrics: readonly string[]; points?: string },
  swapSeats: boolean,
): string[] {
  const rates = Object.keys(RATES).filter((column) => RATES[column](0, 0, swapSeats) !== undefined);
  const series = [...figureNames(metrics), ...(points === undefined ? [] : ["margin"])];
  return [...rates, "elo", ...series.map((name) => `${name}_mean`)];
}

/** One of `estimatedColumns`, of a tally that has games. */
export function estimate(tally: Tally, column: string, z = Z95): Estimate {
  if (column.endsWith("_mean")) return meanOf(tally.series[column.slice(0, -"_mean".length)], gamesOf(tally), z);
  if (column !== "elo") return rateOf(tally, column, z);
  const score = rateOf(tally, "score", z);
  const elo = eloInterval(score);
  const slope = ELO_PER_LOGIT / (scoreAt(elo.value) * scoreAt(-elo.value));
  return { ...elo, variance: slope * slope * score.variance };
}

export function rateOf({ pairs, swapSeats }: Pick<Tally, "pairs" | "swapSeats">, column: string, z = Z95): Estimate {
  const values = pairs.map((_, i) => RATES[column](Math.floor(i / 3) / 2, (i % 3) / 2, swapSeats) ?? NaN);
  return rateOfPairs(values, pairs, z);
}

/** The pairs that scored 0, ½, 1, 1½ and 2. */
export function pairScores({ pairs }: Pick<Tally, "pairs">): number[] {
  const counts = [0, 0, 0, 0, 0];
  pairs.forEach((count, i) => (counts[Math.floor(i / 3) + (i % 3)] += count));
  return counts;
}

/** Losses, draws and wins. */
export function resultCounts({ pairs }: Tally): number[] {
  const counts = [0, 0, 0];
  pairs.forEach((count, i) => [Math.floor(i / 3), i % 3].forEach((result) => (counts[result] += count)));
  return counts;
}

export function distinctGames(tally: Tally): number {
  return countDistinct(tally.sketch, gamesOf(tally));
}

/** Whether pairs that were set up alike went otherwise. `distinct` is needed for a stored tally. */
export function hasLuck(tally: Tally, distinct = distinctGames(tally)): boolean {
  const { pairs, series, startsInTurn = 1, setups = startsInTurn } = tally;
  if (distinct > 2 * setups || pairs.filter((count) => count > 0).length > setups) return true;
  return setups === 1 && Object.values(series).some((each) => pairsDiffer(each, gamesOf(tally) / 2));
}

/** The least and the most that a column can be. */
export function boundsOf(column: string): readonly [number, number] {
  if (isRate(column)) return [0, 1];
  return column === "elo" ? [eloOf(0), eloOf(1)] : [column === "moves_mean" ? 0 : -Infinity, Infinity];
}
