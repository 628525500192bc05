import { intervalIn, type Row } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { heatMap } from "../charts/heat-map.js";
import { intervalChart } from "../charts/intervals.js";
import { lineChart } from "../charts/lines.js";
import type { Content } from "../html.js";
import { firstOf, labelled, matchupIn } from "./reading.js";

export function sweepCharts({ variants }: Result, summary: readonly Row[]): Content[] {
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
