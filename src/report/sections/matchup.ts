import { gamesOf } from "../../runner/tally/tally.js";
import { middleOf } from "../../stats/histogram.js";
import type { Series } from "../../stats/series.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { barChart } from "../charts/bars.js";
import { grid } from "../charts/figure.js";
import { lineChart, type Vertex } from "../charts/lines.js";
import { type Content, markup } from "../html.js";
import { labelled, rowsIn } from "./reading.js";

const MOST_BINS = 60;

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

export function matchupCharts(
  result: Result,
  { variant, agent, opponent, tally }: Result["matchups"][number],
): Content {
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
  return markup`<h3>${labelled({ variant }, `${agent} – ${opponent}`)}</h3>${grid([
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
  ])}`;
}
