import { intervalIn, type Row } from "../../contract/table.js";
import { isRate } from "../../runner/tally/figures.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import type { Unit } from "../charts/scale.js";
import { Html } from "../html.js";
import {
  extremesOf,
  isSolitaire,
  labelled,
  leadAxis,
  matchupIn,
  measureInWords,
  NO_CHANGE,
  type Pictures,
  rowsIn,
  withoutPrefix,
} from "./reading.js";

const AMONG_MANY = "Among so many figures, a change must be very clear to count as real.";

const tagOf = ({ verdict }: Row): string => (verdict === "noise" ? "may be chance" : String(verdict));

function changeChart(result: Result, column: string, rows: readonly Row[]): Html {
  const { game } = result;
  const [shown, note] = extremesOf(40, rows, ({ change }) => Number(change));
  const isScore = column === "score" || column === "margin_mean";
  const items = shown.map((row): Estimated => ({
    label: labelled(row, matchupIn(row, result.config.swapSeats, isSolitaire(result))),
    ...intervalIn(row, "change"),
    tag: tagOf(row),
    tone: row.verdict !== "real" ? "open" : !isScore ? "plain" : Number(row.change) > 0 ? "good" : "bad",
  }));
  const unit = isRate(column) ? "points" : "number";
  return intervalChart(`The change in ${measureInWords(column)}`, items, {
    ...(column === "margin_mean"
      ? leadAxis(game.points, "change")
      : { measure: unit === "points" ? "change, in points" : "change", unit }),
    marks: [NO_CHANGE],
    note: note ?? AMONG_MANY,
  });
}

/** The figures of `balance` that are drawn, by their columns. */
export const BALANCE_FIGURES = new Map<string, { readonly words: string; readonly unit: Unit }>([
  ["fair_cost", { words: "fair cost", unit: "number" }],
  ["worth", { words: "worth in a deck", unit: "points" }],
  ["score_without", { words: "score without it", unit: "percent" }],
  ["worth_margin", { words: "the lead that it adds to a deck", unit: "number" }],
  ["margin_without", { words: "the lead without it", unit: "number" }],
]);

function featureChart(rows: readonly Row[], words: string, unit: Unit): Html {
  // What really moved must be drawn before what is only larger.
  const weightOf = ({ change, verdict }: Row): number => Number(change) * (verdict === "real" ? 1e9 : 1);
  const [shown, note] = extremesOf(40, rows, weightOf);
  const items = shown.map((row): Estimated => ({
    label: labelled(row, withoutPrefix(row.feature)),
    ...intervalIn(row, "change"),
    tag: tagOf(row),
    tone: row.verdict === "real" ? "plain" : "open",
  }));
  return intervalChart(`The change in ${words}`, items, {
    ...(unit === "number" ? { measure: "change", unit } : { measure: "change, in points", unit: "points" }),
    marks: [NO_CHANGE],
    note: note ?? AMONG_MANY,
  });
}

function balanceChanges(result: Result): Pictures {
  const [lead, ...others] = [...BALANCE_FIGURES].flatMap(([column, { words, unit }]) => {
    const rows = rowsIn(result, "changes", { column });
    return rows.length > 0 ? [featureChart(rows, words, unit)] : [];
  });
  return { lead, sections: [["What else changed", [others.length > 0 && grid(others)]]] };
}

export function comparePictures(result: Result): Pictures {
  if (result.details.compared === "balance") return balanceChanges(result);
  const main = result.details.judgeBy === "margin" ? "margin_mean" : "score";
  const columns = groupsOf(rowsIn(result, "changes"), ({ column }) => column);
  const moved = columns.filter(
    ([column, rows]) => ![main, "elo"].includes(column) && rows.some(({ verdict }) => verdict === "real"),
  );
  const others = grid(moved.map(([column, rows]) => changeChart(result, column, rows)));
  const rest = moved.length > 0 && "Figures that moved only as chance would are left to the table.";
  return {
    lead: changeChart(result, main, rowsIn(result, "changes", { column: main })),
    sections: [["What else changed", [rest, others]]],
  };
}
