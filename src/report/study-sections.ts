import type { Row } from "../core/table.js";
import type { Result } from "../store/result.js";
import { heatMap, intervalChart, lineChart } from "./charts.js";
import { type Content, markup } from "./html.js";
import { firstOf, groupsOf, intervalIn, labelled, matchupIn, rowsIn, type Section } from "./reading.js";

const grid = (charts: readonly Content[]): Content => markup`<div class="grid">${charts}</div>`;

export function gateSections(result: Result): Section[] {
  const checks = rowsIn(result, "checks");
  const paths = firstOf(
    24,
    groupsOf(rowsIn(result, "path"), ({ check }) => check),
    ([check, rows]) => {
      const { verdict, name } = checks[Number(check) - 1];
      const [{ lower_bound, upper_bound, measure, value_low, value_high }] = rows;
      const hasBand = value_low !== value_high;
      // The first intervals are so wide that they would flatten all the rest.
      const shown = hasBand
        ? rows.filter(({ games }) => Number(games) >= Number(rows[rows.length - 1].games) / 12)
        : rows;
      const vertices = shown.map((row) => ({
        x: Number(row.games),
        y: Number(row.value),
        ...(hasBand && intervalIn(row, "value")),
      }));
      const levels = [lower_bound, upper_bound].filter((bound) => typeof bound === "number");
      const note = hasBand
        ? "It passes once the band is within the dashed limits."
        : "It passes at the upper dashed line, and fails at the lower.";
      return lineChart(
        `${String(verdict).toUpperCase()}: ${name}`,
        hasBand ? vertices : [{ x: 0, y: 0 }, ...vertices],
        { x: "games", y: String(measure), levels, note, small: true },
      );
    },
  );
  return [["The path of each test", paths.length > 1 ? [grid(paths)] : []]];
}

export function tuneSections(result: Result): Section[] {
  const history = rowsIn(result, "history");
  const validation = rowsIn(result, "validation");
  const parameters = new Map(rowsIn(result, "parameters").map((row) => [row.parameter, row]));
  const [column, y] =
    "predicted_score" in history[0]
      ? ["predicted_score", "predicted score"]
      : ["predicted_distance", "predicted distance from the targets"];
  const validated = groupsOf(validation, (row) => row.column).map(([measure, rows]) => {
    const items = rows.flatMap((row) =>
      ["start", "tuned"].map((series) => ({
        label: labelled(row, `${matchupIn(row)} (${row.verdict})`),
        series,
        ...intervalIn(row, series),
      })),
    );
    return intervalChart(
      "Before and after, on fresh games",
      measure,
      items,
      rows.map(({ target }) => Number(target ?? 0.5)),
    );
  });
  const effects = groupsOf(rowsIn(result, "effects"), ({ parameter }) => parameter).map(([parameter, rows]) => {
    const { tuned, matters } = parameters.get(parameter) as Row;
    const [measure, note] = [`change in ${rows[0].measure}`, `Found: ${tuned}. Matters: ${matters}.`];
    if (typeof tuned !== "number")
      return intervalChart(
        parameter,
        measure,
        rows.map((row) => ({ label: String(row.value), ...intervalIn(row, "change") })),
        [0],
        note,
        true,
      );
    const vertices = rows.map((row) => ({ x: Number(row.value), y: Number(row.change), ...intervalIn(row, "change") }));
    return lineChart(parameter, vertices, { x: "value", y: measure, levels: [0], at: [tuned], note, small: true });
  });
  const progress = history.map((row) => ({ x: Number(row.games), y: Number(row[column]) }));
  return [
    ["Validation", validated],
    [
      "Progress",
      [
        lineChart("The best setting so far", progress, {
          x: "games played",
          y,
          note: "As the fit predicted it, which flatters; the validation counts.",
        }),
      ],
    ],
    [
      "What each parameter does",
      ["With the others at their found values, as the fitted surface predicts it.", grid(effects)],
    ],
  ];
}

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

export function claimsSections(result: Result): Section[] {
  const evidence = rowsIn(result, "evidence");
  return groupsOf(rowsIn(result, "claims"), ({ claim }) => claim).map(([claim, verdicts]) => [
    `Claim ${claim}: ${verdicts[0].statement}`,
    firstOf(8, verdicts, ({ variant, verdict, reason }) => {
      const own = evidence.filter((row) => String(row.claim) === claim && row.variant === variant);
      // Of many changes, those that gain most against anyone.
      const changes = [
        ...new Set(own.toSorted((a, b) => Number(b.effect) - Number(a.effect)).map(({ change }) => change)),
      ];
      const charts = groupsOf(
        own.filter(({ change }) => changes.indexOf(change) < 8),
        ({ measure }) => measure,
      ).map(([measure, rows]) => {
        const items = rows.map((row) => ({
          label: String(row.change),
          series: `against ${row.opponent}`,
          ...intervalIn(row, "effect"),
        }));
        return intervalChart(
          `Effect on the ${measure}`,
          `change in ${measure}`,
          items,
          [0],
          changes.length > 8 ? `The best 8 of ${changes.length} changes, with 95% intervals.` : undefined,
        );
      });
      return markup`<details ${variant === verdicts[0].variant && "open"}><summary>${String(variant)}: <b>${String(verdict)}</b></summary><p>${String(reason)}</p>${charts}</details>`;
    }),
  ]);
}

export function compareSections(result: Result): Section[] {
  const changes = rowsIn(result, "changes");
  const telling = groupsOf(changes, ({ column }) => column).filter(
    ([column, rows]) => column === "score" || (column !== "elo" && rows.some(({ verdict }) => verdict === "real")),
  );
  const charts = telling
    .sort(([a], [b]) => Number(b === "score") - Number(a === "score"))
    .map(([column, rows]) => {
      const items = rows.map((row) => ({
        label: labelled(row, `${matchupIn(row)}: ${row.verdict}`),
        ...intervalIn(row, "change"),
      }));
      return intervalChart(column, "new minus old", items, [0], undefined, true);
    });
  return [["What changed", charts.length > 0 ? [grid(charts)] : []]];
}
