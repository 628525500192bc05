import { intervalCells, type Table, tableOf } from "../../contract/table.js";
import type { Decision } from "./check.js";
import type { CheckResult } from "./verdicts.js";

export function gateTables(results: readonly CheckResult[], decisions: readonly Decision[]): Table[] {
  const checks = results.map(
    ({
      check,
      name,
      type,
      variant,
      agent,
      opponent,
      verdict,
      games,
      measure,
      estimate,
      low,
      high,
      moreGames,
      min,
      max,
      certainty,
      falseAlarm,
    }) => {
      const figures = intervalCells("estimate", { value: estimate, low, high });
      return {
        check,
        name,
        type,
        variant,
        agent,
        opponent,
        verdict,
        games,
        measure,
        ...figures,
        more_games: moreGames,
        min,
        max,
        certainty,
        false_alarm: falseAlarm,
      };
    },
  );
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
  const columns = [
    "check",
    "variant",
    "games",
    "measure",
    "value",
    "value_low",
    "value_high",
    "lower_bound",
    "upper_bound",
  ];
  return [
    tableOf("checks", checks, undefined, ["min", "max", "false_alarm", "certainty"]),
    tableOf("path", path, columns),
  ];
}
