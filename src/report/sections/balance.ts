import { intervalIn } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { heatMap } from "../charts/heat-map.js";
import { intervalChart } from "../charts/intervals.js";
import { firstOf, labelled, rowsIn, type Section } from "./reading.js";

export function balanceSections(result: Result): Section[] {
  const { useless = 0.45 } = (result.details.thresholds ?? {}) as { useless?: number };
  const features = firstOf(
    12,
    groupsOf(rowsIn(result, "balance"), (row) => labelled(row, row.agent)),
    ([agent, rows]) => {
      const items = rows.map((row) => ({
        label: `${row.feature}: ${row.verdict}`,
        ...intervalIn(row, "score_without"),
      }));
      return intervalChart(
        agent,
        "score without it, against itself",
        items,
        [0, useless],
        "Right of the dashed line, it is useless.",
        true,
      );
    },
  );
  const seats = rowsIn(result, "seats").map((row) => ({
    label: labelled(row, `${row.agent}: ${row.verdict}`),
    ...intervalIn(row, "first_seat_score"),
  }));
  const meetings = firstOf(
    4,
    groupsOf(rowsIn(result, "matchups"), ({ variant }) => variant),
    ([, rows]) => {
      const tiles = rows.flatMap(({ agent, opponent, score }) => [
        { x: String(opponent), y: String(agent), value: Number(score) },
        { x: String(agent), y: String(opponent), value: 1 - Number(score) },
      ]);
      return heatMap(
        labelled(rows[0], "Each agent's score against each other"),
        tiles,
        { x: "opponent", y: "agent", value: "the agent's score", order: Object.keys(result.config.agents) },
        0.5,
      );
    },
  );
  const duels = firstOf(
    4,
    groupsOf(rowsIn(result, "duels"), ({ variant }) => variant),
    ([, rows]) => {
      const tiles = rows.map(({ unit, enemy, health_lead }) => ({
        x: String(enemy),
        y: String(unit),
        value: Number(health_lead),
      }));
      return heatMap(
        labelled(rows[0], "One unit against one"),
        tiles,
        { x: "enemy", y: "unit", value: "share of health left; below 0, the enemy's" },
        0,
      );
    },
  );
  return [
    ["How much each feature is missed", features.length > 1 ? [grid(features)] : []],
    ["Seats", [intervalChart("Seat 1's score, with one agent on both sides", "first seat's score", seats, [0.5])]],
    ["Agents and units", [...meetings, ...duels]],
  ];
}
