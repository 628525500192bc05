import { intervalIn } from "../../contract/table.js";
import { inPercent } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { counted } from "../../util/text.js";
import { sideBars } from "../charts/bars.js";
import { grid } from "../charts/figure.js";
import { intervalChart } from "../charts/intervals.js";
import { wordTable, toneOf } from "../charts/verdicts.js";
import { type Pictures, rowsIn, labelled, EVEN, firstOf, NO_CHANGE } from "./reading.js";
import { beforeAndAfter } from "./tune.js";

export function exploitPictures(result: Result): Pictures {
  // The best trick may also be the simple one.
  const tricks = groupsOf(rowsIn(result, "tricks"), ({ variant, turns }) => JSON.stringify([variant, turns]))
    .map(([, same]) => same[same.length - 1])
    .slice(0, 40);
  const working = tricks.filter((row) => Number(row.score_low) > 0.5 && Number(row.moves) > 0);
  const scores = intervalChart(
    `What each trick scores against ${tricks[0].agent}`,
    tricks.map((row) => ({
      label: labelled(row, `${row.kind}, ${counted(Number(row.moves), "move")}`),
      ...intervalIn(row, "score"),
      tone: Number(row.score_low) > 0.5 ? "bad" : "open",
    })),
    { measure: "the trick's score, on fresh games", unit: "percent", marks: [EVEN] },
  );
  const recipes = firstOf(
    8,
    groupsOf(working, ({ variant }) => variant),
    ([, rows]) => {
      const lines = rows.map(({ turns }) => String(turns).split("; "));
      const turns = Array.from({ length: Math.max(...lines.map(({ length }) => length)) }, (_, i) => [
        i + 1,
        ...lines.map((line) => line[i] || "anything"),
      ]);
      return wordTable(
        labelled(rows[0], "What to play"),
        undefined,
        ["turn", ...rows.map(({ kind }) => String(kind))],
        turns,
      );
    },
  );
  const lost = rowsIn(result, "losses").filter((row) => working.some(({ variant }) => variant === row.variant));
  const losses = groupsOf(lost, (row) => labelled(row, `Points by ${row.kind}`))
    .slice(0, 24)
    .map(([title, rows]) =>
      sideBars(
        title,
        "In an average game.",
        [String(rows[0].agent), "the trick"],
        rows.map((row) => [String(row.where), [Number(row.points), Number(row.opponent_points)]]),
      ),
    );
  return {
    lead: scores,
    sections: [
      ["The tricks", recipes],
      ["Where the AI goes wrong", [losses.length > 0 && grid(losses)]],
    ],
  };
}

export function improvePictures(result: Result): Pictures {
  const edits = rowsIn(result, "edits");
  const trials = rowsIn(result, "validation");
  const columns = Object.keys(edits[0] ?? {}).filter((column) => `${column}_low` in edits[0]);
  const steps = wordTable(
    "The changes, the most valuable first",
    "Each score is with that change and all above it.",
    ["change", ...columns.map((column) => column.replace("score_against_", "against "))],
    edits.map((row) => [`${row.rank}. ${row.change}`, ...columns.map((column) => inPercent(Number(row[column])))]),
  );
  const changes = intervalChart(
    "How its score changes against each opponent",
    trials.map((row) => ({
      label: String(row.opponent),
      ...intervalIn(row, "change"),
      tag: String(row.verdict),
      tone: toneOf(row.verdict),
    })),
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
  const chart = intervalChart(
    "How often the player wins",
    rows.map((row) => ({
      label: String(row.level),
      ...intervalIn(row, "player_win_rate"),
      tag: String(row.verdict),
      tone: toneOf(row.verdict),
    })),
    {
      measure: "the player's wins",
      unit: "percent",
      marks: rows.map(({ target }) => ({ at: Number(target), label: "a target" })),
    },
  );
  const table = wordTable(
    "The levels in levels.json",
    undefined,
    ["level", "setting", "target"],
    rows.map((row) => [row.level, row.setting, inPercent(Number(row.target))]),
  );
  return { lead: chart, sections: [["The settings", [table]]] };
}
