import type { Match } from "../../match/referee.js";
import { startIndexOf, startName } from "../../match/start.js";
import { EMPTY_TALLY } from "../tally/tally.js";
import type { Collector } from "./collector.js";

/** `Tally.starts`, and the column `start` of games.csv. */
export function starts(match: Match): Collector {
  const all = match.starts ?? [];
  const counts = all.map(() => [...EMPTY_TALLY.pairs]);
  return {
    end(card) {
      card.extras.start = startName(all, startIndexOf(match, card.index));
    },
    endPair: (a, b) => void counts[startIndexOf(match, a.index)][3 * a.result + b.result]++,
    finish: () => ({ tally: { starts: counts } }),
  };
}
