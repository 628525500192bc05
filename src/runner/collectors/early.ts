import type { Seat } from "../../contract/state.js";
import { isStepped, type Match } from "../../match/referee.js";
import { NO_SEAT } from "../../match/seating.js";
import { SeriesBuilder } from "../../stats/series.js";
import { mapValues } from "../../util/json.js";
import type { Scorecard } from "../tally/scorecard.js";
import type { Collector } from "./collector.js";

/** The series `early_…`: the lead in points after this many turns, or after half of each game's. */
export function early(when: number | "half", match: Match): Collector {
  const { points, metrics } = match.game;
  if (points === undefined || !isStepped(match)) return { finish: () => ({}) };
  const series = {
    early_margin: new SeriesBuilder(),
    early_lead: new SeriesBuilder(),
    early_lead_won: new SeriesBuilder(),
  };
  const won = (card: Scorecard): number => Number(card.earlyMargin * (card.result - 1) > 0);
  /** Of the agent and of its opponent: its seat, and its points as each turn began. */
  let seats: Seat[] = [];
  let courses: number[][] = [[], []];
  const earlyIn = (course: readonly number[]): number | undefined => {
    // A game from a start position has no earlier turns.
    const first = course.findIndex((each) => each !== undefined);
    return course[when === "half" ? Math.floor((first + course.length) / 2) : Math.max(first, when)];
  };
  return {
    begin(_, { agent, opponent }) {
      seats = [agent, opponent];
    },
    turn(state, turns) {
      for (let side = 0; side < 2; side++)
        if (seats[side] !== NO_SEAT) courses[side][turns] ??= state.metrics(seats[side])[points];
    },
    end(card) {
      const [own, theirs] = courses.map(
        (course, side) => earlyIn(course) ?? card.figures[1 + side * metrics.length + metrics.indexOf(points)],
      );
      card.earlyMargin = own - theirs;
      courses = [[], []];
    },
    endPair(a, b) {
      series.early_margin.addPair(a.earlyMargin, b.earlyMargin);
      series.early_lead.addPair(Number(a.earlyMargin !== 0), Number(b.earlyMargin !== 0));
      series.early_lead_won.addPair(won(a), won(b));
    },
    finish: () => ({ tally: { series: mapValues(series, (builder) => builder.build()) } }),
  };
}
