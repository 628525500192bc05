import { intervalIn, type Row } from "../../contract/table.js";
import { inPercent } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { counted } from "../../util/text.js";
import { sideBars } from "../charts/bars.js";
import { grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { judged, wordTable } from "../charts/verdicts.js";
import type { Html } from "../html.js";
import { type Pictures, rowsIn, extremesOf, labelled, EVEN, firstOf, NO_CHANGE } from "./reading.js";
import { beforeAndAfter } from "./tune.js";

function recipeTable(tricks: readonly Row[]): Html {
  const lines = tricks.map(({ turns }) => String(turns).split("; "));
  const length = Math.max(...lines.map((line) => line.length));
  const turns = Array.from({ length }, (_, i) => [i + 1, ...lines.map((line) => line[i] || "anything")]);
  return wordTable(labelled(tricks[0], "What to play"), ["turn", ...tricks.map(({ kind }) => String(kind))], turns);
}

function lossBars([title, rows]: [string, Row[]]): Html {
  const places = rows.map((row) => [String(row.where), [Number(row.points), Number(row.opponent_points)]] as const);
  return sideBars(title, "In an average game.", [String(rows[0].agent), "the trick"], places);
}

export function exploitPictures(result: Result): Pictures {
  // The best trick may also be the simple one.
  const alike = groupsOf(rowsIn(result, "tricks"), ({ variant, turns }) => JSON.stringify([variant, turns]));
  const tricks = alike.map(([, same]) => same[same.length - 1]);
  const [shown, note] = extremesOf(40, tricks, ({ score }) => Number(score));
  const scores = intervalChart(
    `What each trick scores against ${tricks[0].agent}`,
    shown.map((row) => ({
      label: labelled(row, `${row.kind}, ${counted(Number(row.moves), "move")}`),
      ...intervalIn(row, "score"),
      tone: Number(row.score_low) > 0.5 ? "bad" : "open",
    })),
    { measure: "the trick's score, on fresh games", unit: "percent", marks: [EVEN], note },
  );
  const working = tricks.filter((row) => Number(row.score_low) > 0.5 && Number(row.moves) > 0);
  const recipes = groupsOf(working, ({ variant }) => variant);
  const lost = rowsIn(result, "losses").filter((row) => working.some(({ variant }) => variant === row.variant));
  const losses = groupsOf(lost, (row) => labelled(row, `Points by ${row.kind}`));
  return {
    lead: scores,
    sections: [
      ["The tricks", firstOf(8, recipes, ([, rows]) => recipeTable(rows))],
      ["Where the AI goes wrong", [grid(firstOf(24, losses, lossBars))]],
    ],
  };
}

export function improvePictures(result: Result): Pictures {
  const edits = rowsIn(result, "edits");
  const trials = rowsIn(result, "validation");
  const columns = Object.keys(edits[0] ?? {}).filter((column) => `${column}_low` in edits[0]);
  const steps = wordTable(
    "The changes, the most valuable first",
    ["change", ...columns.map((column) => column.replace("score_against_", "against "))],
    edits.map((row) => [`${row.rank}. ${row.change}`, ...columns.map((column) => inPercent(Number(row[column])))]),
    "Each score is with that change and all above it.",
  );
  const changes = intervalChart(
    "How its score changes against each opponent",
    trials.map((row) => judged(row.opponent, row, "change")),
    { measure: "change in score, in points", unit: "points", marks: [NO_CHANGE] },
  );
  return {
    lead: changes,
    sections: [
      ["What to change", [edits.length > 0 && steps]],
      ["Before and after, on fresh games", [grid(trials.map((row) => beforeAndAfter(result, row)))]],
    ],
  };
}

export function levelsPictures(result: Result): Pictures {
  const rows = rowsIn(result, "levels");
  const items = rows.map((row) => judged(row.level, row, "player_win_rate"));
  const marks = rows.map(({ target }) => ({ at: Number(target), label: "a target" }));
  const chart = intervalChart("How often the player wins", items, {
    measure: "the player's wins",
    unit: "percent",
    marks,
  });
  const settings = rows.map((row) => [row.level, row.setting, inPercent(Number(row.target))]);
  const table = wordTable("The levels in levels.json", ["level", "setting", "target"], settings);
  return { lead: chart, sections: [["The settings", [table]]] };
}
