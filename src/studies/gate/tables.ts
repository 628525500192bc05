import { intervalCells, type Table, tableOf } from "../../contract/table.js";
import { intervalColumns } from "../../engine/columns.js";
import type { Decision } from "./check.js";
import type { CheckResult } from "./verdicts.js";

export function gateTables(results: readonly CheckResult[], decisions: readonly Decision[]): Table[] {
  const checks = results.map((result, i) => {
    const { check, name, type, variant, agent, opponent, verdict, games, measure, min, max, certainty } = result;
    const labels = { check, name, type, variant, agent, opponent, verdict, games, measure };
    const figures = intervalCells("estimate", { value: result.estimate, low: result.low, high: result.high });
    const limits = { min, max, certainty, false_alarm: result.falseAlarm };
    const gauge = decisions[i].reading.dealt?.gauge;
    const subject = { unit: gauge?.type.name ?? null, figure: gauge?.figure ?? null };
    return { ...labels, ...figures, more_games: result.moreGames, ...limits, ...subject };
  });
  const path = results.flatMap(({ check, variant, type, measure }, i) =>
    decisions[i].path.map(({ games, reading }) => ({
      check,
      variant,
      games,
      measure: type === "sprt" || type === "baseline" ? "log-likelihood ratio" : measure,
      ...intervalCells("value", reading.statistic),
      lower_bound: reading.lowerBound ?? null,
      upper_bound: reading.upperBound ?? null,
    })),
  );
  const columns = ["check", "variant", "games", "measure", ...intervalColumns("value"), "lower_bound", "upper_bound"];
  return [
    tableOf("checks", checks, undefined, ["min", "max", "false_alarm", "certainty"]),
    tableOf("path", path, columns),
  ];
}
