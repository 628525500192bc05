import { describe, expect, test } from "vitest";
import { ask, LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const HOT = "name,hp,attack,fire,water,plant\nfire,4,3.5,1,0.5,2\nwater,4,2,2,1,0.5\nplant,4,2,0.5,2,1\n";

describe("exploit", () => {
  test("is about the strongest trick that it found", THOROUGH, async () => {
    const project = new Project();
    const { answers, tables } = await project.answer("exploit --budget 30000 --out o --report");
    const [simple, best] = tables.tricks;
    expect(answers[0].headline).toContain(`scores ${Math.round(100 * best.score)}%`);
    // This one makes one move a turn, so there is no simpler one to tell of.
    expect(simple.turns).toBe(best.turns);
    expect(answers.map(({ kind }) => kind)).not.toContain("simple-trick");
    const lanes = tables.losses.filter(({ kind }) => kind === "lane");
    const behind = lanes.reduce((sum, row) => sum + row.opponent_points - row.points, 0);
    expect(behind).toBeCloseTo(best.margin_mean, 2);
    expect(project.json("o/result.json").games.at(-1).title).toContain("worst loss of documented");
  });

  test("shows nothing to play where it found nothing", async () => {
    const project = new Project();
    const { found } = await project.answer("exploit --agent greedy --budget 800 --out o --report");
    expect(found).toBe(false);
    expect(project.read("o/report.html")).not.toContain("What to play");
  });
});

test("--games sets the games of the final check of --fix", async () => {
  const project = new Project({ "u.csv": HOT });
  const { tables } = await project.answer("balance u.csv --fix --agent greedy --budget 3000 --games 600");
  expect(tables.balance[0].games).toBe(600);
});

test("levels.json has a level first, for `play`", async () => {
  const project = new Project();
  const { answers } = await project.answer("levels --wins 80 --budget 600 --out o");
  expect(answers[0].headline).toBe("level-1 is not surely on target.");
  expect(Object.keys(project.json("o/levels.json").agents)[0]).toBe("level-1");
});

describe("tune", () => {
  test("leaves a value that makes no difference as it was", THOROUGH, async () => {
    const agents = { ...LANES.agents, documented: { type: "documented", mistakeRate: 0.9 } };
    const idle = "agents.documented.noise";
    const parameters = { "agents.documented.mistakeRate": [0, 0.9], [idle]: { min: 0, max: 0.000001 } };
    const tune = { agent: "documented", against: ["greedy"], parameters, budget: 60_000 };
    const { outcome, tables, answers } = await ask("tune", { ...LANES, agents, tune });
    expect(outcome).toBe("gain");
    expect(tables.parameters[1]).toMatchObject({ parameter: idle, matters: "no", tuned: 0 });
    expect(answers[0].advice).not.toContain("noise");
  });

  test.each([
    ["rules.rounds", { min: 2, max: 5 }, true],
    ["agents.documented.mistakeRate", { min: 0, max: 1 }, false],
  ])("knows whether %s must be whole", async (path, range, isWhole) => {
    const tune = { agent: "documented", against: ["greedy"], parameters: { [path]: range }, budget: 400 };
    const { tables } = await ask("tune", { ...LANES, tune });
    expect(tables.effects.every(({ value }) => Number.isInteger(value))).toBe(isWhole);
  });
});

describe("the config that a search writes", () => {
  const KEY = "hunter2";
  const BOT = `if (!process.argv.includes("--api-key=${KEY}")) process.exit(1);
    for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
      const { legal } = JSON.parse(line);
      if (legal) console.log(JSON.stringify({ move: legal[0] }));
    }`;
  const config = {
    ...LANES,
    rules: { rounds: 2 },
    agents: { ...LANES.agents, bot: { type: "process", command: ["node", "bot.mjs", `--api-key=${KEY}`] } },
    matchups: [["documented", "bot"]],
    variants: { short: {}, long: { "rules.rounds": 3 } },
    tune: { agent: "documented", against: ["greedy"], parameters: { "agents.documented.noise": [0, 1] }, budget: 800 },
  };

  test.each([
    ["tune", "tuned", "documented bot", 2],
    ["exploit --agent bot --budget 800", "tricks", "simple bot", 4],
    ["levels --agent bot --wins 90 --budget 200", "levels", "player level-1", 1],
    ["improve --against greedy --no-tricks --budget 2000", "improved", "documented bot", 2],
    ["balance --fix --agent greedy --budget 1200", "fixed", "documented bot", 2],
  ])("of %s runs without holding a bot's key", THOROUGH, async (command, name, first, rows) => {
    const project = new Project({ "game/bot.mjs": BOT, "game/c.json": config });
    await project.ok(`${command.replace(/^\w+/, "$& game/c.json")} --out o --set moveTimeout=7`);
    expect(project.read(`o/${name}.json`)).not.toContain(KEY);
    const { tables } = await project.answer(`run o/${name}.json --games 4 --out again`);
    expect(`${tables.summary[0].agent} ${tables.summary[0].opponent}`).toBe(first);
    expect(tables.summary).toHaveLength(rows);
    expect(project.json("again/run.json").config.moveTimeout).toBe(7);
  });

  test("still knows the columns that its sheet leaves out", async () => {
    const project = new Project({ "u.csv": "name,hp,attack,luck\nfire,4,2,1\nwater,5,2,7\nplant,4,3,3\n" });
    await project.ok("levels u.csv --wins 80 --budget 400 --out o");
    expect((await project.answer("run o/levels.json --games 4")).sheet.leftOut).toEqual(["luck"]);
  });
});
