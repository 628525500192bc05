import type { Row } from "../core/table.js";
import { gamesOf } from "../runner/tally.js";
import { middleOf } from "../stats/histogram.js";
import type { Series } from "../stats/series.js";
import type { Result } from "../store/result.js";
import { barChart, heatMap, intervalChart, lineChart, type Vertex } from "./charts.js";
import { type Content, markup } from "./html.js";
import { firstOf, groupsOf, intervalIn, labelled, matchupIn, rowsIn, type Section } from "./reading.js";

const MOST_TILES = 2500;
const MOST_BINS = 60;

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

function sweepCharts({ variants }: Result, summary: readonly Row[]): Content[] {
  const paths = Object.keys(variants[0].swept);
  const families = new Map(variants.map(({ name, family }) => [name, family]));
  const groups = groupsOf(summary, (row) =>
    labelled({ variant: families.get(String(row.variant)) ?? "" }, matchupIn(row)),
  );
  return firstOf(6, groups, ([title, rows]) => {
    // Against itself an agent scores ½ whatever is swept.
    const column = rows[0].agent === rows[0].opponent ? "first_seat_score" : "score";
    const [first, second] = paths;
    if (second === undefined) {
      const points = rows.map((row) => ({
        label: String(row[first]),
        x: Number(row[first]),
        y: Number(row[column]),
        ...intervalIn(row, column),
      }));
      if (rows.some((row) => typeof row[first] !== "number"))
        return intervalChart(`${title}, by ${first}`, column, points, [0.5]);
      const step = Math.ceil(points.length / 500);
      return lineChart(
        title,
        points.filter((_, i) => i % step === 0),
        { x: first, y: column, levels: [0.5], note: "The band is the 95% interval." },
      );
    }
    // A large grid is thinned out evenly.
    const values = [first, second].map((path) => [...new Set(rows.map((row) => row[path]))]);
    const [xs, ys] = values.map((all) => new Set(all.filter((_, i) => i % Math.ceil(all.length / 40) === 0)));
    const tiles = groupsOf(
      rows.filter((row) => xs.has(row[first]) && ys.has(row[second])),
      (row) => JSON.stringify([row[first], row[second]]),
    ).map(([, same]) => {
      return {
        x: String(same[0][first]),
        y: String(same[0][second]),
        value: same.reduce((sum, row) => sum + Number(row[column]), 0) / same.length,
      };
    });
    const widest = Math.max(
      ...rows
        .slice(0, 1000)
        .map((row) => intervalIn(row, column))
        .map(({ low, high }) => (high - low) / 2),
    );
    const note = `Each value is good to about ±${widest.toFixed(3)}.${paths.length > 2 ? " The other swept paths are averaged over." : ""}`;
    return heatMap(title, tiles, { x: first, y: second, value: column, note }, 0.5);
  });
}

/** The share of games at each value, on bins that these series share. */
function distributions(named: readonly (readonly [string, Series])[], games: number): Vertex[] {
  const [min, max] = [
    Math.min(...named.map(([, series]) => series.min)),
    Math.max(...named.map(([, series]) => series.max)),
  ];
  const isWhole = named.every(
    ([, { histogram }]) => histogram.width === 1 && histogram.bins.every((bin) => bin % 1000 === 0),
  );
  const width = isWhole ? 1000 * Math.ceil((max - min + 1) / 1000 / MOST_BINS) : Math.max(1, (max - min) / MOST_BINS);
  return named.flatMap(([series, { histogram }]) => {
    const shares = new Array<number>(Math.min(MOST_BINS + 1, Math.max(1, Math.floor((max - min) / width) + 1))).fill(0);
    histogram.entries.forEach(
      (count, i) =>
        (shares[Math.max(0, Math.min(shares.length - 1, Math.floor((middleOf(histogram, i) - min) / width)))] += count),
    );
    return shares.map((count, i) => ({
      x: (min + i * width + (width - (isWhole ? 1000 : 1)) / 2) / 1000,
      y: (100 * count) / games,
      series,
    }));
  });
}

function matchupCharts(result: Result, { variant, agent, opponent, tally }: Result["matchups"][number]): Content {
  const games = gamesOf(tally);
  const sides = { agent, opponent: agent === opponent ? `${opponent} (opponent)` : opponent };
  const spread = (title: string, x: string, named: [string, Series][]): Content =>
    lineChart(title, distributions(named, games), { x, y: "% of games", levels: [0], small: true });
  const metrics = result.game.metrics.filter((metric) => metric !== result.game.points).slice(0, 4);
  const own = result.game.charts.map(({ table, title, by, total }) => {
    const { columns = [], rows: all = [] } = result.tables.find(({ name }) => name === table) ?? {};
    const at = ["variant", "agent", "opponent"].map((column) => columns.indexOf(column));
    const rows = rowsIn(
      {
        tables: [
          {
            name: table,
            columns,
            rows: all.filter((row) => [variant, agent, opponent].every((label, i) => row[at[i]] === label)),
          },
        ],
      },
      table,
    );
    const bars = groupsOf(rows, (row) => JSON.stringify([row[by], row.side])).map(([, same]) => {
      return {
        category: String(same[0][by]),
        series: sides[same[0].side as "agent"],
        value: same.reduce((sum, row) => sum + Number(row[total]), 0) / games,
      };
    });
    return bars.length > 0 && barChart(title, bars, by, `${total} per game`);
  });
  return markup`<h3>${labelled({ variant }, `${agent} – ${opponent}`)}</h3><div class="grid">${[
    ...metrics.map((metric) =>
      spread(`Distribution of ${metric.replaceAll("_", " ")}`, metric, [
        [sides.agent, tally.series[metric]],
        [sides.opponent, tally.series[`opponent_${metric}`]],
      ]),
    ),
    tally.series.margin
      ? spread("Distribution of the margin", `lead in ${result.game.points}`, [[agent, tally.series.margin]])
      : spread("Length of the games", "moves", [[agent, tally.series.moves]]),
    ...own,
  ]}</div>`;
}
