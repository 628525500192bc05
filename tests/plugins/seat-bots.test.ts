import { beforeAll, describe, expect, test } from "vitest";
import { findProgram, plugin, Project, ROOT, SPAWNED } from "../support/command.js";
import { jsonLines, playedProject, sticks, stopAt } from "../support/sticks.js";
import { THOROUGH } from "../support/tags.js";

const PYTHON = findProgram(["python3"], "the test of the example bot");

const bot = (options, more) => ({
  type: "process",
  command: [process.execPath, plugin("seats/bot.cjs")],
  options: { at: 9, ...options },
  ...more,
});

describe("a bot among four seats", () => {
  let project;
  let told;
  beforeAll(async () => {
    project = new Project({ "c.json": sticks(4, { agents: { bold: bot(), timid: stopAt(5) } }) });
    await project.ok("run c.json --out o --workers 1", SPAWNED);
    told = jsonLines(project.read("told.jsonl"));
  });

  test("plays the games of its twin in a module, in several seats at once too", async () => {
    expect(project.read("o/games.csv")).toBe((await playedProject(sticks(4))).read("o/games.csv"));
  });

  test("is told the number of seats", () => {
    expect(new Set(told.map(({ start }) => start.seats))).toEqual(new Set([4]));
  });

  test("is told its place and its result, which fit the scores", () => {
    const expected = told.map(({ start, end: { scores } }) => {
      const above = scores.filter((score) => score > scores[start.seat - 1]).length;
      const level = scores.filter((score) => score === scores[start.seat - 1]).length;
      const result = above > 0 ? "loss" : level > 1 ? "draw" : "win";
      return { type: "end", result, place: above + (level + 1) / 2, scores };
    });
    expect(told.map(({ end }) => end)).toEqual(expected);
  });
});

describe("a forfeit", THOROUGH, () => {
  const faulty = (failsIn) => bot({ failsIn }, { onFault: "forfeit" });
  const forfeitIn = (project) => project.json("o/result.json").answers.find(({ kind }) => kind === "forfeits");
  const endings = (project) => project.csv("o/games.csv").map(({ result, reason }) => `${result} ${reason}`);

  test("loses the game, even from a seat that the bot only fills", async () => {
    const agents = { bold: faulty(4), timid: stopAt(5) };
    const project = await playedProject(sticks(4, { agents, others: "bold", games: 2 }));
    expect(endings(project)).toEqual(["loss forfeit", "loss forfeit"]);
  });

  test("by the others is laid at their door", async () => {
    const agents = { bold: faulty(0), timid: stopAt(5), third: faulty(4) };
    const project = await playedProject(
      sticks(4, { agents, matchups: [["bold", "timid"]], others: "third", games: 2 }),
    );
    expect(endings(project)).toEqual(["draw forfeit", "draw forfeit"]);
    expect(forfeitIn(project).headline).toMatch(/^third forfeited 2 games/);
  });

  test("alone is worse than a game that is lost", async () => {
    const agents = { timid: stopAt(5), bold: faulty(1) };
    const project = await playedProject(sticks(1, { agents, rules: { target: 13 }, games: 2 }));
    expect(endings(project)).toEqual(["win forfeit", "win forfeit"]);
    expect(forfeitIn(project).headline).toMatch(/^bold forfeited 2 games/);
  });
});

test.skipIf(!PYTHON)("the example bot, which knows nothing of the number of seats, still plays Lanes", async () => {
  const agents = {
    bot: { type: "process", command: [PYTHON, `${ROOT}/configs/starter/bot.py`] },
    random: { type: "random" },
  };
  const project = await playedProject({ game: "lanes", agents, games: 4 });
  expect(project.csv("o/games.csv").map(({ reason }) => reason)).toEqual(Array(4).fill("points"));
});
