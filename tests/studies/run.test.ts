import readExcelFile from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { COMMAND, findProgram, LANES, Project } from "../support/command.js";
import { start } from "../support/processes.js";
import { THOROUGH } from "../support/tags.js";

const BASH = findProgram(["bash"], "the test of a closed pipe");

const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);

test("the files are byte-identical at 1, 2 and 3 workers", THOROUGH, async () => {
  const lanes = { ...LANES, games: 600, records: true, randomOpening: 1, sweep: { "rules.bonusPoints": [0.125, 2] } };
  const searching = {
    game: "lanes",
    games: 12,
    agents: { a: { type: "mcts", iterations: 40 }, b: { type: "exploiter" } },
  };
  const mill = {
    game: "mill",
    games: 24,
    agents: { a: { type: "alphabeta", nodes: 400 }, b: { type: "mcts", iterations: 50 } },
  };
  for (const config of [lanes, searching, mill]) {
    const project = new Project({ "c.json": config });
    for (const workers of [1, 2, 3]) await project.ok(`run c.json --workers ${workers} --out w${workers}`);
    const files = (folder) => project.results(folder, /csv$|jsonl$|result\.json/);
    expect(files("w2")).toEqual(files("w1"));
    expect(files("w3")).toEqual(files("w1"));
  }
});

test("a matchup's 1,000 games are the first of its 10,000, and all tables agree with them", async () => {
  const project = new Project({ "c.json": LANES });
  await project.ok("run c.json --games 10000 --out long");
  const { tables } = await project.answer("run c.json --games 1000");
  expect(project.read("long/games.csv").startsWith(project.read("results/c/games.csv"))).toBe(true);

  const csv = (name) => project.csv(`results/c/${name}.csv`);
  const games = csv("games");
  const [summary] = csv("summary");
  const bonus = games.map((game) => game.bonus_points).sort((a, b) => a - b);
  const mean = sum(games, "bonus_points") / 1000;
  expect(tables.summary).toEqual([summary]);
  expect(summary).toMatchObject({
    wins: games.filter(({ result }) => result === "win").length,
    score: sum(games, "score") / 1000,
    score_as_first:
      sum(
        games.filter(({ agent_seat }) => agent_seat === 1),
        "score",
      ) / 500,
    bonus_points_mean: mean,
    bonus_points_median: (bonus[499] + bonus[500]) / 2,
    bonus_points_max: bonus[999],
    bonus_points_sd: expect.closeTo(Math.sqrt(bonus.reduce((total, value) => total + (value - mean) ** 2, 0) / 999), 5),
    distinct_games: 1000,
  });
  const own = (name) => csv(name).filter(({ side }) => side === "agent");
  for (const name of ["rounds", "lanes"]) {
    for (const column of ["breakthroughs", "bonus_points"]) expect(sum(own(name), column)).toBe(sum(games, column));
  }
  for (const unit of own("units"))
    expect(unit.on_final_grid).toBe(unit.deployed + unit.converted_to - unit.converted_from);
  const late = own("rounds").filter(({ round }) => round > 3);
  expect(sum(own("procedures"), "turns")).toBe(5000);
  expect(sum(own("procedures"), "points")).toEqual(sum(late, "breakthroughs") + sum(late, "bonus_points"));
  expect(sum(csv("endings"), "games")).toBe(1000);
  expect(csv("ratings")[0].elo - csv("ratings")[1].elo).toBeCloseTo(summary.elo, 4);
});

test("the two games of a pair share their luck, unless that would repeat the game", async () => {
  const agents = { a: { type: "random" }, b: { type: "random" }, greedy: { type: "greedy" } };
  const project = new Project({
    "c.json": {
      game: "lanes",
      agents,
      games: 2,
      records: true,
      randomOpening: 2,
      matchups: [
        ["a", "b"],
        ["a", "a"],
        ["a", "greedy"],
      ],
    },
  });
  await project.ok("run c.json");
  const moves = project
    .read("results/c/records.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).moves);
  const deployments = (game) => game.filter((move) => move.includes("@")).slice(0, 4);
  expect(moves[1]).toEqual(moves[0]);
  expect(moves[3]).not.toEqual(moves[2]);
  expect(deployments(moves[5])).toEqual(deployments(moves[4]));

  await project.ok("run c.json --set swapSeats=false");
  expect(new Set(project.csv("results/c/games.csv").map((game) => game.agent_seat))).toEqual(new Set([1]));
  expect(project.csv("results/c/summary.csv")[0].score_as_second).toBe("");
});

describe("for spreadsheets", () => {
  const config = {
    game: "lanes",
    games: 4,
    rules: { bonusPoints: 0.5 },
    agents: { "=1+1": { type: "random" }, '-Größe; "x"': { type: "documented" } },
  };

  test.each([
    ["standard", ",", /^variant.*[^\r]\n/],
    ["excel", ",", /^\uFEFF.*\r\n/],
    ["excel-semicolon", ";", /^\uFEFF.*\r\n/],
  ])(
    "%s keeps names as text and negative numbers as numbers, in any locale",
    THOROUGH,
    async (format, delimiter, begins) => {
      const project = new Project({ "c.json": config });
      await project.ok(`run c.json --csv ${format} --out o`, { env: { LC_ALL: "de_DE.UTF-8" } });
      expect(project.read("o/summary.csv")).toMatch(begins);
      const [[summary], [game]] = ["summary", "games"].map((name) =>
        project.csv(`o/${name}.csv`, { delimiter, cast: false }),
      );
      for (const row of [summary, game]) expect([row.agent, row.opponent]).toEqual(["'=1+1", `'-Größe; "x"`]);
      expect(summary.margin_mean).toMatch(delimiter === ";" ? /^-\d+,\d+$/ : /^-\d+\.\d+$/);
      expect((await project.ok("replay o --game 2")).stderr).toBe("");
      expect((await project.answer("compare o o")).paired).toBe(true);
    },
  );

  test("a workbook has typed cells, and leaves out a table that is too long", THOROUGH, async () => {
    const project = new Project({ "c.json": config });
    await project.ok("run c.json --xlsx --out o");
    const sheets = Object.fromEntries(
      (await readExcelFile(project.path("o/results.xlsx"))).map(({ sheet, data }) => [sheet, data]),
    );
    expect(sheets.games).toHaveLength(5);
    expect(sheets.summary[1].slice(1, 4)).toEqual(["=1+1", '-Größe; "x"', 4]);
    expect((await project.ok("run c.json --xlsx --games 50002 --out o")).stderr).toContain("no sheet for games.csv");
  });
});

test.skipIf(!BASH)("a closed pipe is no crash", async () => {
  const project = new Project({ "c.json": { ...LANES, records: true } });
  await project.ok("run c.json --out o");
  const { done } = start(
    BASH,
    ["-c", `set -o pipefail; "$0" "$1" replay o/records.jsonl | read -r`, process.execPath, COMMAND],
    { cwd: project.folder },
  );
  expect(await done).toMatchObject({ status: 0, stderr: "" });
});

test("a bad flag or config exits 2, and nothing is written", async () => {
  const project = new Project({ "c.json": LANES });
  for (const args of [
    "run c.json --workers 0",
    "run c.json --games many",
    "run c.json --nope",
    "run absent.json",
    "run c.json --set rules.lanes=9",
    "rnu",
    "run c.json --shard 3/2",
  ]) {
    expect(await project.refuses(args)).toMatch(/^error: /);
  }
  expect(project.has("results")).toBe(false);
});

test("check, list, --help and --version answer", async () => {
  const project = new Project({ "c.json": LANES });
  expect(JSON.parse((await project.ok("check c.json")).stdout)).toMatchObject({
    name: "c",
    seed: 1,
    rules: { lanes: 3 },
  });
  expect((await project.ok("list")).stdout).toMatch(
    /lanes:[^]*retreatChance[^]*mill:[^]*weights\.mobility[^]*mistakeRate/,
  );
  expect((await project.ok("run --help")).stdout).toContain("Examples:");
  expect((await project.ok("--version")).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("control characters in a name don't reach the terminal", async () => {
  const project = new Project({ "c.json": { ...LANES, games: 2, variants: { "\u001b[2Jx": {} } } });
  expect((await project.ok("run c.json")).stdout).toContain("\\u001b[2Jx");
});
