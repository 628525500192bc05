import { standingOf } from "../../contract/seats.js";
import type { Match } from "../../match/referee.js";
import { histogramOf } from "../../stats/histogram.js";
import type { Collector } from "./collector.js";

/** `Tally.examples`, from which the games for the report's viewer are picked. */
export function examples({ game }: Match): Collector {
  const seen = new Map<number, { count: number; first: number }>();
  return {
    end({ margin, figures, result, index, seating, outcome }) {
      // Without points, a quick win is a clear one.
      const size = game.points === undefined ? 1 + 1e6 / (1 + figures[0]) : 1000 * (1 + Math.abs(margin));
      const isLone = seating.agent === seating.opponent;
      const clearness = isLone ? Math.round(1000 * standingOf(outcome, 0)) : (result - 1) * Math.round(size);
      const example = seen.get(clearness);
      if (example) example.count++;
      else seen.set(clearness, { count: 1, first: index });
    },
    finish() {
      const entries = (key: "count" | "first"): [number, number][] => [...seen].map(([at, each]) => [at, each[key]]);
      const counts = histogramOf(entries("count"));
      const firsts = histogramOf(entries("first"), Math.min);
      return { tally: { examples: { counts, firsts } } };
    },
  };
}
