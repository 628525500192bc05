import { firstShareOf } from "../../contract/seats.js";
import type { Match } from "../../match/referee.js";
import { startIndexOf, startName } from "../../match/start.js";
import { PLACE_PARTS } from "../tally/places.js";
import type { Scorecard } from "../tally/scorecard.js";
import { EMPTY_TALLY } from "../tally/tally.js";
import type { Collector } from "./collector.js";

/** `Tally.starts` and `firstsByStart`, and the column `start` of games.csv. */
export function starts(match: Match): Collector {
  const all = match.starts ?? [];
  const counts = all.map(() => [...EMPTY_TALLY.pairs]);
  const firsts = match.seats === 2 ? undefined : all.map(() => [0, 0]);
  const partsOf = ({ outcome, seat }: Scorecard): number =>
    Math.round(PLACE_PARTS * firstShareOf(outcome, seat, match.seats));
  return {
    end(card) {
      card.extras.start = startName(all, startIndexOf(match, card.index));
    },
    endPair(a, b) {
      const start = startIndexOf(match, a.index);
      counts[start][3 * a.result + b.result]++;
      if (!firsts) return;
      const parts = partsOf(a) + partsOf(b);
      firsts[start][0] += parts;
      firsts[start][1] += parts ** 2;
    },
    finish: () => ({ tally: { starts: counts, ...(firsts && { firstsByStart: firsts }) } }),
  };
}
