import { intervalIn, type Row } from "../../contract/table.js";
import { gamesOf } from "../../runner/tally/tally.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { heatMap } from "../charts/heat-map.js";
import { intervalChart } from "../charts/intervals.js";
import type { Content } from "../html.js";
import { matchupCharts } from "./matchup.js";
import { firstOf, labelled, matchupIn, rowsIn, type Section } from "./reading.js";
import { sweepCharts } from "./sweep.js";

const MOST_TILES = 2500;

export function runSections(result: Result): Section[] {
  const summary = rowsIn(result, "summary");
  const rated = rowsIn(result, "ratings").filter(({ elo }) => elo !== null);
  const isSweep = Object.keys(result.variants[0].swept).length > 0;
  const scores = summary.map((row) => ({ label: labelled(row, matchupIn(row)), ...intervalIn(row, "score") }));
  const ratings = rated.map((row) => ({ label: labelled(row, row.agent), ...intervalIn(row, "elo") }));
  const played = result.matchups.filter(({ tally }) => gamesOf(tally) > 0);
  return [
    ["The sweep", isSweep ? sweepCharts(result, summary) : []],
    [
      "Who beats whom",
      isSweep
        ? []
        : firstOf(
            4,
            groupsOf(summary, ({ variant }) => variant),
            ([, rows]) => matchupMap(rows, result),
          ),
    ],
    [
      "Scores and ratings",
      [
        scores.length > 0 &&
          !(isSweep && scores.length > 40) &&
          intervalChart("Score of the first-named", "score (a draw counts half)", scores, [0.5]),
        ratings.length > 0 && !isSweep && intervalChart("Ratings", "Elo (mean 0 among agents that met)", ratings, [0]),
      ],
    ],
    ["Inside the games", firstOf(isSweep ? 2 : 6, played, (matchup) => matchupCharts(result, matchup))],
  ];
}

function matchupMap(rows: readonly Row[], { config }: Result): Content {
  const tiles = new Map<string, { x: string; y: string; value: number }>();
  const put = (y: unknown, x: unknown, value: number): unknown =>
    tiles.set(JSON.stringify([x, y]), { x: String(x), y: String(y), value });
  if (config.swapSeats) for (const { agent, opponent, score } of rows) put(opponent, agent, 1 - Number(score));
  for (const { agent, opponent, score } of rows) put(agent, opponent, Number(score));
  const order = Object.keys(config.agents).filter((name) =>
    rows.some(({ agent, opponent }) => agent === name || opponent === name),
  );
  const labels = { x: "opponent", y: "agent", value: "the agent's score", order };
  return (
    tiles.size <= MOST_TILES &&
    heatMap(labelled(rows[0], "Each agent's score against each opponent"), [...tiles.values()], labels, 0.5)
  );
}
