import { type Table, tableOf } from "../../contract/table.js";
import type { Optimum } from "../../stats/optimiser/optimise.js";
import type { Tuning } from "./tuning.js";

/** The best setting after each generation, and what the fit then predicted for it. */
export function historyTable({ history, landscape }: Optimum, tuning: Tuning, inScore: boolean): Table {
  const rows = history.map(({ games, best, predicted }, i) => ({
    generation: i + 1,
    games,
    ...(inScore ? { predicted_score: predicted[0] } : { predicted_distance: -landscape.aim.utility(predicted) }),
    ...Object.fromEntries(tuning.parameters.map(({ dotted, valueAt, shown }, d) => [dotted, shown(valueAt(best[d]))])),
  }));
  return tableOf("history", rows);
}
