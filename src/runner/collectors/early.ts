import { isStepped, type Match } from "../../match/referee.js";
import { SeriesBuilder } from "../../stats/series.js";
import { mapValues } from "../../util/json.js";
import type { Scorecard } from "../tally/scorecard.js";
import type { Collector } from "./collector.js";

/** The series `early_…`: the lead in points after this many turns, or after half of each game's. */
export function early(when: number | "half", match: Match): Collector {
  const { points } = match.game;
  if (points === undefined || !isStepped(match)) return { finish: () => ({}) };
  const series = {
    early_margin: new SeriesBuilder(),
    early_lead: new SeriesBuilder(),
    early_lead_won: new SeriesBuilder(),
  };
  const won = (card: Scorecard): number => Number(card.earlyMargin * (card.result - 1) > 0);
  /** Seat 1's, as each turn began. */
  let leads: number[] = [];
  return {
    turn(state, turns) {
      leads[turns] ??= state.metrics(0)[points] - state.metrics(1)[points];
    },
    end(card) {
      // A game from a start position has no earlier turns.
      const first = leads.findIndex((lead) => lead !== undefined);
      const lead = leads[when === "half" ? Math.floor((first + leads.length) / 2) : Math.max(first, when)];
      card.earlyMargin = lead === undefined ? card.margin : card.seat === 0 ? lead : -lead;
      leads = [];
    },
    endPair(a, b) {
      series.early_margin.addPair(a.earlyMargin, b.earlyMargin);
      series.early_lead.addPair(Number(a.earlyMargin !== 0), Number(b.earlyMargin !== 0));
      series.early_lead_won.addPair(won(a), won(b));
    },
    finish: () => ({ tally: { series: mapValues(series, (builder) => builder.build()) } }),
  };
}
