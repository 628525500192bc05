import { intervalIn } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { lineChart } from "../charts/lines.js";
import { firstOf, rowsIn, type Section } from "./reading.js";

export function gateSections(result: Result): Section[] {
  const checks = rowsIn(result, "checks");
  const paths = firstOf(
    24,
    groupsOf(rowsIn(result, "path"), ({ check }) => check),
    ([check, rows]) => {
      const { verdict, name } = checks[Number(check) - 1];
      const [{ lower_bound, upper_bound, measure, value_low, value_high }] = rows;
      const hasBand = value_low !== value_high;
      // The first intervals are so wide that they would flatten all the rest.
      const shown = hasBand
        ? rows.filter(({ games }) => Number(games) >= Number(rows[rows.length - 1].games) / 12)
        : rows;
      const vertices = shown.map((row) => ({
        x: Number(row.games),
        y: Number(row.value),
        ...(hasBand && intervalIn(row, "value")),
      }));
      const levels = [lower_bound, upper_bound].filter((bound) => typeof bound === "number");
      const note = hasBand
        ? "It passes once the band is within the dashed limits."
        : "It passes at the upper dashed line, and fails at the lower.";
      return lineChart(
        `${String(verdict).toUpperCase()}: ${name}`,
        hasBand ? vertices : [{ x: 0, y: 0 }, ...vertices],
        { x: "games", y: String(measure), levels, note, small: true },
      );
    },
  );
  return [["The path of each test", paths.length > 1 ? [grid(paths)] : []]];
}
