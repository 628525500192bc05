import type { Collector } from "./collector.js";

/** `Tally.byPair`, for comparing two matchups that played on the same luck. */
export function byPair(): Collector {
  const lists: Record<"score" | "margin" | "early_margin", number[]> = { score: [], margin: [], early_margin: [] };
  return {
    endPair(a, b) {
      lists.score.push((a.result + b.result) / 4);
      lists.margin.push((a.margin + b.margin) / 2);
      lists.early_margin.push((a.earlyMargin + b.earlyMargin) / 2);
    },
    finish: () => ({ tally: { byPair: lists } }),
  };
}
