import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Project, ROOT } from "../support/command.js";

const KEY = "hunter2";
const LINES = 'for await (const line of (await import("node:readline")).createInterface({ input: process.stdin }))';
const FILES = {
  "bot.mjs": `${LINES} {
    const { legal } = JSON.parse(line);
    if (legal) console.log(JSON.stringify({ move: process.argv.includes("--last") ? legal.at(-1) : legal[0] }));
  }`,
  "game.mjs": `${LINES} console.log(JSON.stringify({ winner: 1 + (JSON.parse(line).seed % 2), trace: line }));`,
};
const command = (file, ...more) => ["node", file, `--api-key=${KEY}`, ...more];
const BOT = {
  game: "lanes",
  rules: { rounds: 2 },
  agents: { bot: { type: "process", command: command("bot.mjs") }, random: { type: "random" } },
  matchups: [["bot", "random"]],
  games: 10,
};
const CHOICES = [command("bot.mjs", "--first"), command("bot.mjs", "--last")];

const leaksIn = (project, folder = "o") =>
  readdirSync(project.path(folder), { recursive: true }).filter((name) => {
    const file = project.path(folder, name);
    return statSync(file).isFile() && readFileSync(file, "latin1").includes(KEY);
  });

describe("no file that gets mailed has a command's arguments", () => {
  test.each([
    ["a bot", BOT, []],
    ["a game", { game: { command: command("game.mjs") }, agents: { a: 1, b: 2 }, games: 10 }, []],
    ["a build", { ...BOT, agents: { ...BOT.agents, bot: { ...BOT.agents.bot, build: command("make.mjs") } } }, []],
    ["a variant", { ...BOT, variants: { last: { "agents.bot.command": CHOICES[1] } } }, []],
    ["one word of a variant", { ...BOT, variants: { other: { "agents.bot.command.2": `--key=${KEY}` } } }, []],
    ["a sweep", { ...BOT, sweep: { "agents.bot.command": CHOICES } }, []],
    ["--set", BOT, ["--set", `agents.bot.command=${JSON.stringify(CHOICES[1])}`]],
  ])("of %s", async (_, config, flags) => {
    const project = new Project({ ...FILES, "c.json": config });
    await project.ok(["run", "c.json", "--out", "o", "--report", ...flags]);
    expect(leaksIn(project)).toEqual([]);
  });

  test("of a baseline, a gate's summaries or a history", async () => {
    const checks = [{ type: "baseline", agent: "bot", opponent: "random", file: "o/b.json" }];
    const project = new Project({ ...FILES, "c.json": { ...BOT, gate: { maxGames: 100, checks } } });
    await project.ok("gate c.json --update --out o/first");
    const changed = `--set agents.bot.command.3=--key=${KEY}`;
    const { stdout } = await project.ok(
      `gate c.json --out o --markdown o/s.md --junit o/j.xml --history o/h.csv --json ${changed}`,
    );
    expect(stdout).toContain("differs from what was stored");
    expect(leaksIn(project)).toEqual([]);
  });

  test("of a run that broke", async () => {
    const project = new Project({ "bot.mjs": "process.exit(1)", "c.json": BOT });
    const { stderr } = await project.exits(4, "run c.json --out o");
    expect(leaksIn(project)).toEqual([]);
    expect(stderr).not.toContain(KEY);
  });

  test("of a tuning that keeps the command", async () => {
    const tune = { agent: "bot", against: ["random"], budget: 400, parameters: { "agents.bot.command": CHOICES } };
    const project = new Project({ ...FILES, "c.json": { ...BOT, tune } });
    await project.ok("tune c.json --out o --report");
    expect(leaksIn(project)).toEqual([]);
  });
});

test("a swept command is named by the words in which it differs", async () => {
  const project = new Project({ ...FILES, "c.json": { ...BOT, sweep: { "agents.bot.command": CHOICES } } });
  await project.ok("run c.json --out o");
  expect(project.csv("o/summary.csv")[1]["agents.bot.command"]).toBe('["node","--last"]');
});

test("a run still replays, and is known from one with other arguments", async () => {
  const project = new Project({ ...FILES, "c.json": BOT });
  await project.ok("run c.json --out o");
  expect((await project.ok("replay o --game 1 --config c.json")).stderr).toBe("");
  expect((await project.ok("run c.json --out o --resume")).stderr).toContain("is finished");
  expect((await project.ok("run c.json --out o --resume --set agents.bot.command.3=--last")).stderr).not.toContain(
    "is finished",
  );
  project.write("stored.json", project.json("o/run.json").config);
  expect(await project.refuses("run stored.json")).toContain("without its arguments");
});

test("a finished run isn't told again once the bot's script has changed", async () => {
  const project = new Project({ ...FILES, "c.json": BOT });
  await project.ok("run c.json --out o");
  project.write("bot.mjs", FILES["bot.mjs"].replace("legal[0]", "legal.at(-1)"));
  expect((await project.ok("run c.json --out o --resume")).stderr).not.toContain("is finished");
});

test("a finished gate of a bot is played again, whatever the bot is made of", async () => {
  const checks = [{ type: "range", agent: "random", opponent: "bot", column: "score", min: 0.01 }];
  const project = new Project({ ...FILES, "c.json": { ...BOT, gate: { checks } } });
  await project.ok("gate c.json");
  expect((await project.ok("gate c.json --resume")).stderr).not.toContain("is finished");
});

test("a gate isn't passed against an opponent that forfeits most games", async () => {
  const agents = { ...BOT.agents, bot: { ...BOT.agents.bot, onFault: "forfeit" } };
  const checks = [{ type: "range", agent: "random", opponent: "bot", column: "score", min: 0.6 }];
  const project = new Project({
    "bot.mjs": FILES["bot.mjs"].replace("legal[0]", '"nonsense"'),
    "c.json": { ...BOT, randomOpening: 1, agents, gate: { maxGames: 40, checks } },
  });
  expect((await project.exits(3, "gate c.json")).stdout).toContain("forfeited most games");
});

describe("what the second release stored with a bot's arguments", () => {
  function copy() {
    const project = new Project();
    cpSync(join(ROOT, "tests/fixtures/release-0.2.0/bot"), project.folder, { recursive: true });
    return project;
  }

  test("gives a report without them", async () => {
    const project = copy();
    await project.ok("report run");
    expect(project.read("run/report.html")).not.toContain(KEY);
  });

  test("replays, and counts as finished", async () => {
    const project = copy();
    await project.ok("replay run --game 1 --config c.json");
    expect((await project.ok("run c.json --out run --resume")).stderr).toContain("is finished");
  });

  test("is a baseline that nothing differs from", async () => {
    expect((await copy().ok("gate c.json --json")).stdout).not.toContain("differs");
  });
});
