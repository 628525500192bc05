import type { Plan } from "../config/plan.js";
import type { Problem } from "../contract/game.js";
import { estimatedColumns } from "../runner/tally/figures.js";
import type { Path } from "../util/json.js";
import { quoted, suggestion } from "../util/text.js";

/** For a config that names a column of summary.csv, in the object at `path`. */
export function columnProblems({ game, config }: Plan, column: string, path: Path): Problem[] {
  const known = estimatedColumns(game, config.swapSeats);
  if (known.includes(column)) return [];
  const message = `${quoted(column)} is no rate, score, Elo or mean of summary.csv; ${suggestion(column, known)}`;
  return [{ path: [...path, "column"], message }];
}
