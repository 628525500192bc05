import { intervalIn, type Row } from "../../contract/table.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import { Html } from "../html.js";
import { extremesOf, labelled, matchupIn, measureInWords, NO_CHANGE, type Pictures, rowsIn } from "./reading.js";

function changeChart({ config }: Result, column: string, rows: readonly Row[]): Html {
  const [shown, note] = extremesOf(40, rows, ({ change }) => Number(change));
  const isScore = column === "score";
  const items = shown.map((row): Estimated => ({
    label: labelled(row, matchupIn(row, config.swapSeats)),
    ...intervalIn(row, "change"),
    tag: row.verdict === "noise" ? "may be chance" : String(row.verdict),
    tone: row.verdict !== "real" ? "open" : !isScore ? "plain" : Number(row.change) > 0 ? "good" : "bad",
  }));
  const unit = isRate(column) ? "points" : "number";
  return intervalChart(`The change in ${measureInWords(column)}`, items, {
    measure: unit === "points" ? "change, in points" : "change",
    unit,
    marks: [NO_CHANGE],
    note: note ?? "Among so many figures, a change must be very clear to count as real.",
  });
}

export function comparePictures(result: Result): Pictures {
  const columns = groupsOf(rowsIn(result, "changes"), ({ column }) => column);
  const moved = columns.filter(
    ([column, rows]) => !["score", "elo"].includes(column) && rows.some(({ verdict }) => verdict === "real"),
  );
  const others = grid(moved.map(([column, rows]) => changeChart(result, column, rows)));
  const rest = moved.length > 0 && "Figures that moved only as chance would are left to the table.";
  return {
    lead: changeChart(result, "score", rowsIn(result, "changes", { column: "score" })),
    sections: [["What else changed", [rest, others]]],
  };
}
