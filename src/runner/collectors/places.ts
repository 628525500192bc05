import { allSeats, firstShareOf, placeIn, standingOf } from "../../contract/seats.js";
import type { Match } from "../../match/referee.js";
import { SeriesBuilder } from "../../stats/series.js";
import { PLACE_PARTS } from "../tally/places.js";
import type { Scorecard } from "../tally/scorecard.js";
import type { Collector } from "./collector.js";

/** `Tally.places`, for a game that hasn't two seats. With one, also the series `own_score`. */
export function places({ seats }: Match): Collector {
  const sums = Array.from({ length: seats + 2 }, () => 0);
  const squares = [...sums];
  const own = new SeriesBuilder();
  let hasScores = false;
  const figuresOf = ({ outcome, seat }: Scorecard): number[] => {
    const shares = allSeats(seats).map((each) => firstShareOf(outcome, each, seats));
    return [shares[seat], placeIn(outcome, seat, seats), ...shares].map((figure) => Math.round(PLACE_PARTS * figure));
  };
  return {
    endPair(a, b) {
      const second = figuresOf(b);
      figuresOf(a).forEach((first, i) => {
        sums[i] += first + second[i];
        squares[i] += (first + second[i]) ** 2;
      });
      hasScores ||= (a.outcome.scores ?? b.outcome.scores) !== undefined;
      if (seats === 1) own.addPair(standingOf(a.outcome, 0), standingOf(b.outcome, 0));
    },
    finish: () => ({
      tally: { places: { sums, squares, hasScores }, ...(seats === 1 && { series: { own_score: own.build() } }) },
    }),
  };
}
