import { intervalIn } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { labelled, matchupIn, rowsIn, type Section } from "./reading.js";

export function compareSections(result: Result): Section[] {
  const changes = rowsIn(result, "changes");
  const moved = groupsOf(changes, ({ column }) => column).filter(
    ([column, rows]) => column === "score" || (column !== "elo" && rows.some(({ verdict }) => verdict === "real")),
  );
  const charts = moved
    .sort(([a], [b]) => Number(b === "score") - Number(a === "score"))
    .map(([column, rows]) => {
      const items = rows.map((row) => ({
        label: labelled(row, `${matchupIn(row)}: ${row.verdict}`),
        ...intervalIn(row, "change"),
      }));
      return intervalChart(column, "new minus old", items, [0], undefined, true);
    });
  return [["What changed", charts.length > 0 ? [grid(charts)] : []]];
}
