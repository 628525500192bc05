import { intervalIn, type Row } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import { labelled, matchupIn, rowsIn, type Section } from "./reading.js";

export function tuneSections(result: Result): Section[] {
  const history = rowsIn(result, "history");
  const validation = rowsIn(result, "validation");
  const parameters = new Map(rowsIn(result, "parameters").map((row) => [row.parameter, row]));
  const [column, y] =
    "predicted_score" in history[0]
      ? ["predicted_score", "predicted score"]
      : ["predicted_distance", "predicted distance from the targets"];
  const validated = groupsOf(validation, (row) => row.column).map(([measure, rows]) => {
    const items = rows.flatMap((row) =>
      ["start", "tuned"].map((series) => ({
        label: labelled(row, `${matchupIn(row)} (${row.verdict})`),
        series,
        ...intervalIn(row, series),
      })),
    );
    return intervalChart(
      "Before and after, on fresh games",
      measure,
      items,
      rows.map(({ target }) => Number(target ?? 0.5)),
    );
  });
  const effects = groupsOf(rowsIn(result, "effects"), ({ parameter }) => parameter).map(([parameter, rows]) => {
    const { tuned, matters } = parameters.get(parameter) as Row;
    const [measure, note] = [`change in ${rows[0].measure}`, `Found: ${tuned}. Matters: ${matters}.`];
    if (typeof tuned !== "number")
      return intervalChart(
        parameter,
        measure,
        rows.map((row) => ({ label: String(row.value), ...intervalIn(row, "change") })),
        [0],
        note,
        true,
      );
    const vertices = rows.map((row) => ({ x: Number(row.value), y: Number(row.change), ...intervalIn(row, "change") }));
    return lineChart(parameter, vertices, { x: "value", y: measure, levels: [0], at: [tuned], note, small: true });
  });
  const progress = history.map((row) => ({ x: Number(row.games), y: Number(row[column]) }));
  return [
    ["Validation", validated],
    [
      "Progress",
      [
        lineChart("The best setting so far", progress, {
          x: "games played",
          y,
          note: "As the fit predicted it, which flatters; the validation counts.",
        }),
      ],
    ],
    [
      "What each parameter does",
      ["With the others at their found values, as the fitted surface predicts it.", grid(effects)],
    ],
  ];
}
