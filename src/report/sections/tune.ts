import { intervalIn, type Row } from "../../contract/table.js";
import { pathInWords } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { member } from "../../util/json.js";
import { grid } from "../charts/figure.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import type { Mark } from "../charts/scale.js";
import { isBad, judged, wordTable } from "../charts/verdicts.js";
import { Html, markup } from "../html.js";
import { unitOfFigure } from "./gate.js";
import {
  cellText,
  EVEN,
  firstOf,
  isSolitaire,
  labelled,
  leadAxis,
  LEVEL,
  matchupIn,
  measureInWords,
  NO_CHANGE,
  type Pictures,
  rowsIn,
  unitOf,
  withoutPrefix,
} from "./reading.js";

const ABOUT_EFFECTS =
  "The other parameters keep their best values here. These curves are estimates, and smooth over sudden steps.";

const DEALT_FIGURES = new Map<unknown, string>([
  ["cost_ratio", "fair cost ÷ cost"],
  ["tiers_off", "tiers above the trend"],
  ["worth", "worth in a deck, in points"],
  ["strength", "strength, in points"],
]);

function valuesTable(parameters: readonly Row[]): Html {
  const rows = parameters.map(({ parameter, start, tuned, good_from, good_to, good_values }) => [
    pathInWords(String(parameter)),
    cellText(start),
    markup`<b>${cellText(tuned)}</b>`,
    good_values ?? (good_from === good_to ? cellText(good_from) : `${cellText(good_from)} to ${cellText(good_to)}`),
  ]);
  return wordTable("The values in tuned.json", ["setting", "was", "is now", "about as good"], rows);
}

export function beforeAndAfter({ config, variants }: Result, row: Row): Html {
  const { column, target, tolerance } = row;
  const items: Estimated[] = [
    { label: "before", ...intervalIn(row, "start"), tone: "open" },
    judged("the best found", row, "tuned"),
  ];
  const ofDealt = DEALT_FIGURES.get(column);
  const limits = ofDealt
    ? [row.min, row.max].filter((limit) => typeof limit === "number")
    : [-1, 1].map((sign) => Number(target) + sign * Number(tolerance));
  const label = limits.length > 1 ? "near enough between these" : "near enough below this";
  const edges = limits.map((at): Mark => ({ at, label, tone: "good" }));
  const marks =
    typeof target === "number"
      ? [{ at: target, label: "the target" }, ...edges]
      : [column === "margin_mean" ? LEVEL : EVEN];
  const title = ofDealt
    ? `${row.agent}, for ${row.opponent}`
    : matchupIn(
        row,
        typeof target !== "number" || config.swapSeats || column === "excess_elo",
        typeof target === "number" && isSolitaire({ variants }),
      );
  const measure =
    ofDealt ??
    (column === "excess_elo" ? "Elo by which it is missed more than the other types" : measureInWords(column));
  const unit = ofDealt ? unitOfFigure(column) : unitOf(column);
  const known = items.filter((_, i) => row[i === 0 ? "start" : "tuned"] !== null);
  return intervalChart(labelled(row, withoutPrefix(title)), known, { measure, unit, marks });
}

function effectChart(result: Result, { parameter, tuned, best_tried: best = tuned, matters }: Row): Html {
  const rows = rowsIn(result, "effects", { parameter });
  const title = pathInWords(String(parameter));
  const isScore = rows[0].measure === "score";
  const other =
    rows[0].measure === "margin"
      ? leadAxis(result.game.points, "change in the lead").measure
      : "change in nearness to the targets";
  const measure = isScore ? "change in score, in points" : other;
  const unit = isScore ? "points" : "number";
  const note = { yes: "It matters.", no: "It doesn't matter." }[String(matters)] ?? "It is open whether it matters.";
  if (rows.some(({ value }) => typeof value !== "number")) {
    const items = rows.map((row) => ({
      label: cellText(row.value),
      ...intervalIn(row, "change"),
      tag: row.value === best ? "best" : undefined,
    }));
    return intervalChart(title, items, { measure, unit, marks: [NO_CHANGE], note });
  }
  const vertices = rows.map((row) => ({ x: Number(row.value), y: Number(row.change), ...intervalIn(row, "change") }));
  const isLog = member(member(result.config.tune?.parameters, String(parameter)), "log") === true;
  const places: Mark[] = [{ at: Number(best), label: `the best found: ${cellText(best)}`, tone: "good" }];
  return lineChart(title, [vertices], { x: title, y: measure, unit, isLog, places, note });
}

export function tunePictures(result: Result): Pictures {
  const history = rowsIn(result, "history");
  const parameters = rowsIn(result, "parameters");
  const isScore = "predicted_score" in history[0];
  const progress = history.map((row) => ({
    x: Number(row.games),
    y: Number(isScore ? row.predicted_score : (row.predicted_margin ?? row.predicted_distance)),
  }));
  const rows = rowsIn(result, "validation").sort((a, b) => Number(isBad(b)) - Number(isBad(a)));
  const validated = firstOf(48, rows, (row) => beforeAndAfter(result, row), isBad);
  const effects = grid(parameters.map((row) => effectChart(result, row)));
  const search = lineChart("The best setting so far", [progress], {
    x: "games played",
    y: isScore
      ? "expected score"
      : "predicted_margin" in history[0]
        ? "expected lead"
        : "expected distance from the targets",
    unit: isScore ? "percent" : "number",
    note: "These estimates flatter. The fresh games above are what counts.",
  });
  return {
    lead: valuesTable(parameters),
    sections: [
      ["Before and after, on fresh games", [grid(validated)]],
      ["What each parameter does", [ABOUT_EFFECTS, effects]],
      ["How the search went", [search]],
    ],
  };
}
