import { join } from "node:path";
import type { Cell } from "../contract/table.js";
import { TIMELINE, timelineColumns } from "../runner/collectors/timeline.js";
import { labelsByGame, numberIn, rowsOfFile, textIn } from "./games-csv.js";
import type { Result } from "./result.js";
import type { StoredPlan } from "./stored-plan.js";

export const timelineColumnsOf = ({ game, variants }: StoredPlan): string[] =>
  timelineColumns(game, Object.keys(variants[0].swept));

/** The rows of a run's timeline.csv, in whichever format it was written. */
export async function* timelineRows(folder: string, result: Result): AsyncGenerator<Cell[]> {
  const columns = timelineColumnsOf(result);
  const labelsOf = labelsByGame(result);
  const at = columns.indexOf("round");
  const isNumber = (i: number): boolean => i === 0 || (i > 2 && i <= 2 + 2 * result.game.metrics.length);
  for await (const cells of rowsOfFile(join(folder, TIMELINE), result.config.output.csv, columns)) {
    const game = numberIn(cells[0]);
    const rest = cells.slice(at).map((cell, i) => (isNumber(i) ? numberIn(cell) : textIn(cell)));
    yield [game, ...(labelsOf(game) ?? []), ...rest];
  }
}
