import { allSeats, firstShareOf, placeIn, standingOf } from "../../contract/seats.js";
import { rounded } from "../../contract/table.js";
import { FORFEIT } from "../../match/outside.js";
import type { Match } from "../../match/referee.js";
import { AGENT, countSeatings, OPPONENT, OTHERS, playsAlone } from "../../match/seating.js";
import { countStarts } from "../../match/start.js";
import { SeriesBuilder } from "../../stats/series.js";
import { mapValues } from "../../util/json.js";
import type { Pairs } from "../pairs.js";
import { FIRST, OPPONENT_SCORE, OWN_SCORE, PLACE_PARTS } from "../tally/places.js";
import type { Scorecard } from "../tally/scorecard.js";
import type { Collector } from "./collector.js";

/** What games.csv ends in, where any variant hasn't two seats. */
export const PLACE_COLUMNS = ["opponent_seat", "others", "agent_place", "first_place", OWN_SCORE] as const;

const isScored = ({ outcome }: Scorecard): boolean => outcome.scores !== undefined && outcome.reason !== FORFEIT;

/** `Tally.places`, for a game that hasn't two seats. With one, also the series of both contestants' own scores. */
export function places({ seats }: Match, { spec }: Pairs): Collector {
  const sums = Array.from({ length: seats + 2 }, () => 0);
  const squares = [...sums];
  const bySeating = Array.from({ length: countSeatings(seats, spec) }, () => [0, 0, 0]);
  const forfeits = [AGENT, OPPONENT, OTHERS].map(() => 0);
  const isLone = playsAlone(seats, spec.names);
  const alone = seats === 1 ? { [OWN_SCORE]: new SeriesBuilder(), [OPPONENT_SCORE]: new SeriesBuilder() } : undefined;
  let hasScores = false;
  const figuresOf = ({ outcome, seat }: Scorecard): number[] => {
    const shares = allSeats(seats).map((each) => firstShareOf(outcome, each, seats));
    return [shares[seat], placeIn(outcome, seat, seats), ...shares].map((figure) => Math.round(PLACE_PARTS * figure));
  };
  return {
    end(card) {
      hasScores ||= isScored(card);
      for (const player of forfeits.keys()) forfeits[player] += (card.forfeiters >> player) & 1;
    },
    endPair(a, b) {
      const second = figuresOf(b);
      const both = figuresOf(a).map((first, i) => first + second[i]);
      both.forEach((figure, i) => {
        sums[i] += figure;
        squares[i] += figure ** 2;
      });
      const seating = bySeating[Math.floor(a.index / 2 / countStarts(spec.starts)) % bySeating.length];
      [1, a.result + b.result, both[FIRST]].forEach((figure, i) => (seating[i] += figure));
      alone?.[OWN_SCORE].addPair(standingOf(a.outcome, 0), standingOf(b.outcome, 0));
      alone?.[OPPONENT_SCORE].addPair(a.opponentStanding, b.opponentStanding);
    },
    finish: () => ({
      tally: {
        places: { sums, squares, hasScores, isLone, bySeating, forfeits },
        ...(alone && { series: mapValues(alone, (series) => series.build()) }),
      },
    }),
  };
}

/** The cells of `PLACE_COLUMNS`. */
export function placeCells({ seats, names }: Match): Collector {
  return {
    end(card) {
      const { outcome, seat, seating, extras } = card;
      const filler = seating.players.find((_, each) => each !== seat && each !== seating.opponent);
      extras.opponent_seat = seats === 1 ? null : seating.opponent + 1;
      extras.others = filler === undefined ? null : names[filler];
      extras.agent_place = seats === 1 ? null : placeIn(outcome, seat, seats);
      extras.first_place = seats === 1 && isScored(card) ? null : rounded(firstShareOf(outcome, seat, seats));
      extras[OWN_SCORE] = isScored(card) ? rounded(standingOf(outcome, seat)) : null;
    },
    finish: () => ({}),
  };
}
