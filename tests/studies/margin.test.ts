import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { LANES, plugin, Project, ROOT } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const script = (move) => ({ type: "script", turns: [move] });
const WAGER = { game: plugin("wager.mjs"), agents: { shooter: script("shot"), saver: script("coin") }, games: 4000 };
const STAKES = { ...WAGER, judgeBy: "margin" };
const FIXED = { ...LANES, rules: { turnOrder: "fixed" }, games: 600 };
const KUHN = { extends: join(ROOT, "configs/kuhn/kuhn.json") };
/** It takes the shot as often as it errs, by half. So the more it errs, the less it wins and the more it leads. */
const GAMBLER = { ...STAKES, agents: { gambler: { ...script("coin"), mistakeRate: 0.1 }, saver: script("coin") } };

async function study(command, config, status = 0) {
  const project = new Project({ "c.json": config });
  const [name, ...flags] = command.split(" ");
  const result = await project.answer([name, "c.json --workers 1 --out o --report", ...flags].join(" "), status);
  const ofKind = (kind) => result.answers.find((answer) => answer.kind === kind);
  return { ...result, project, ofKind, page: project.read("o/report.html") };
}

const refusal = (command, files) => new Project(files).refuses(`${command} c.json`);

function expectWithin(row, column, truth) {
  expect(row[`${column}_low`]).toBeLessThan(truth);
  expect(row[`${column}_high`]).toBeGreaterThan(truth);
}

describe("a shot that mostly loses and yet pays", () => {
  let byWins;
  let byMargin;
  beforeAll(async () => {
    byWins = await study("run", WAGER);
    byMargin = await study("run", STAKES);
  });

  test("scores a sixth", () => expectWithin(byWins.tables.summary[0], "score", 1 / 6));
  test("leads by a coin", () => expectWithin(byWins.tables.summary[0], "margin_mean", 1));
  test("loses by wins", () => expect(byWins.answers[0].headline).toMatch(/^shooter loses to saver/));
  test("has games that are evidence, few as their kinds are", () => expect(byWins.warnings).toEqual([]));
  test("gets a finding on the two measures", () =>
    expect(byWins.ofKind("wins-or-margin").headline).toMatch(/^shooter wins fewer games than saver, but leads by/));
  test("is the better one by the margin", () =>
    expect(byMargin.answers[0].headline).toMatch(/^shooter beats saver: it leads by (1\.[01]|0\.9\d) coins a game\.$/));
  test("has the same summary by either", () => expect(byMargin.tables.summary).toEqual(byWins.tables.summary));
  test("has its lead drawn", () => expect(byMargin.page).toContain("lead, in coins a game"));
});

test("games without any luck still repeat each other", async () => {
  const { answers } = await study("run", { ...STAKES, agents: { a: script("coin"), b: script("coin") }, games: 200 });
  expect(answers[0].headline).toContain("only repeat each other");
});

test("a placebo shows no effect", async () => {
  const agents = { a: { type: "random" }, b: { type: "random" } };
  const { answers } = await study("run", { ...STAKES, agents });
  expect(answers[0].headline).toMatch(/^a is about as strong as b/);
});

describe("Kuhn poker", () => {
  test("costs equilibrium play an eighteenth in seat 1", async () => {
    const config = { ...KUHN, matchups: [["equilibrium", "equilibrium"]], swapSeats: false, games: 30_000 };
    expectWithin((await study("run --no-games-csv", config)).tables.summary[0], "points_mean", -1 / 18);
  });

  test("calls it better than random play, since the game asks for the margin", async () =>
    expect((await study("run --games 3000", KUHN)).answers[0].headline).toMatch(/^equilibrium beats random: it leads/));

  test("calls it worse where the config asks for wins", async () =>
    expect((await study("run --games 3000", { ...KUHN, judgeBy: "wins" })).answers[0].headline).toMatch(/loses to/));
});

describe("by the margin", () => {
  test("a sweep's best setting is the one that leads most", async () => {
    const sweep = { "agents.gambler.mistakeRate": [0.1, 1] };
    const { tables } = await study("run", { ...GAMBLER, sweep });
    expect(tables.sweep.map(({ verdict }) => verdict)).toEqual(["worse", "best"]);
  });

  test("compare leads with the change in the lead", async () => {
    const { project } = await study("run", { ...GAMBLER, variants: { a: {}, b: { "agents.gambler.mistakeRate": 1 } } });
    const { answers } = await project.answer("compare o --variants a b");
    expect(answers[1].headline).toMatch(/average lead of [\d.]+ coins a game against saver, a real rise/);
  });

  test("tune gives up wins for a lead", THOROUGH, async () => {
    const parameters = { "agents.gambler.mistakeRate": { min: 0, max: 1 } };
    const tune = { parameters, agent: "gambler", against: ["saver"], budget: 30_000 };
    const { values, answers } = await study("tune", { ...GAMBLER, tune });
    expect(values["agents.gambler.mistakeRate"]).toBeGreaterThan(0.7);
    expect(answers[0].headline).toMatch(/its lead against saver rises from .* coins a game/);
  });

  test("exploit finds the line that pays", THOROUGH, async () => {
    const { answers } = await study("exploit --agent saver --budget 20000", STAKES);
    expect(answers[0].headline).toMatch(/^saver can be tricked: .* leads by [\d.]+ coins a game/);
  });

  test("improve validates the lead", THOROUGH, async () => {
    const { tables } = await study("improve --agent documented --budget 4000", { ...LANES, judgeBy: "margin" });
    expect(new Set(tables.validation.map(({ column }) => column))).toEqual(new Set(["margin_mean"]));
  });

  test("levels stays with wins", THOROUGH, async () => {
    const command = "levels --agent greedy --player documented --budget 600";
    const byMargin = await study(command, { ...LANES, judgeBy: "margin" });
    expect(byMargin.tables).toEqual((await study(command, LANES)).tables);
  });
});

describe("where the seat decides", () => {
  const SAID = "Seat 2 wins nearly every game, so the findings go by the lead in points, not by wins.";

  describe("run", () => {
    let whole;
    beforeAll(async () => void (whole = await study("run", FIXED)));

    test("goes by the margin", () =>
      expect(whole.answers[0].headline).toMatch(/^documented loses to greedy: it trails/));
    test("says so", () => expect(whole.answers[1].headline).toBe(SAID));
    test("counts only its own games", () => expect(whole.project.json("o/run.json").timings.games).toBe(600));
    test("merges its shards to the same findings", async () => {
      for (const i of [1, 2]) await whole.project.ok(`run c.json --workers 1 --shard ${i}/2 --out s${i}`);
      expect((await whole.project.answer("merge s1 s2 --out m")).answers).toEqual(whole.answers);
    });
  });

  test("a config that asks for wins gets no verdict", async () =>
    expect((await study("run", { ...FIXED, judgeBy: "wins" })).answers[0].kind).toBe("no-evidence"));

  test("only the variants in which it does go by the margin", async () => {
    const variants = { even: {}, answered: { "rules.turnOrder": "fixed" } };
    const { answers } = await study("run", { ...LANES, games: 400, variants });
    const headlines = answers.filter(({ kind }) => kind === "matchup").map(({ headline }) => headline);
    expect(headlines.map((headline) => headline.includes("points a game"))).toEqual([false, true]);
  });

  test("a gate doesn't switch", async () => {
    const gate = { maxGames: 600, checks: [{ type: "balance", agent: "greedy" }] };
    expect((await study("gate", { ...FIXED, gate }, 3)).ofKind("by-margin")).toBeUndefined();
  });

  test("claims gives verdicts by the margin, and says so", async () => {
    const { tables, ofKind } = await study("claims --against documented --games 200", FIXED);
    expect(tables.claims.find(({ claim }) => claim === 4).verdict).toBe("supported");
    expect(tables.evidence.filter(({ measure }) => measure === "score")).toEqual([]);
    expect(ofKind("by-margin").headline).toBe(SAID);
  });

  describe("balance", () => {
    const agents = { documented: { type: "documented" } };
    let plain;
    beforeAll(async () => void (plain = await study("balance", { ...FIXED, agents, games: 1000 })));

    test("finds equal types fair", () =>
      expect(plain.answers[0].headline).toMatch(/^fire, water and plant are .*fair/));
    test("says so", () => expect(plain.ofKind("by-margin").headline).toBe(SAID));
    test("gives the seat's lead", () =>
      expect(plain.ofKind("seats").headline).toMatch(/favours seat 2, which leads by 1[12] points a game/));
    test("draws the leads", () => expect(plain.page).toContain("The lead of documented without each"));
    test("is compared by them", THOROUGH, async () => {
      await plain.project.ok("balance c.json --workers 1 --out o --set rules.units.fire.hp=20 --set judgeBy=margin");
      const { tables } = await plain.project.answer("compare o");
      const fire = tables.changes.find(({ feature, column }) => feature === "unit:fire" && column === "margin_without");
      expect(fire.verdict).toBe("real");
    });
  });

  describe("on a priced sheet", () => {
    const sheet = { "u.csv": readFileSync(join(ROOT, "configs/priced-units.csv"), "utf8") };
    const command = "balance u.csv --workers 1 --games 20 --set rules.turnOrder=fixed";

    test("balance finds the type that is far too cheap, and says how", async () => {
      const { answers } = await new Project(sheet).answer(`${command} --budget 4000`);
      expect(answers[0].headline).toMatch(/^Berserker costs 3, and is worth about 5/);
      expect(answers[0].evidence).toContain("points a game to the lead");
      expect(answers[1].headline).toBe(SAID);
    });

    test("--fix raises its price", THOROUGH, async () => {
      const { tables } = await new Project(sheet).answer(`${command} --fix --budget 18000`);
      // By the lead, its fair cost is about 5.5.
      expect(tables.fixes).toContainEqual({ unit: "Berserker", stat: "cost", old: 3, new: expect.toBeOneOf([5, 6]) });
    });
  });
});

describe("it is refused", () => {
  const withoutPoints = (instead) => readFileSync(plugin("wager.mjs"), "utf8").replace('points: "coins",', instead);

  test("in a config, for a game without points", async () => {
    const files = { "g.mjs": withoutPoints(""), "c.json": { ...STAKES, game: "./g.mjs" } };
    expect(await refusal("run", files)).toMatch(/c\.json:\d+: judgeBy: wager has no points/);
  });

  test("in a game without points", async () => {
    const files = { "g.mjs": withoutPoints('judgeBy: "margin",'), "c.json": { ...WAGER, game: "./g.mjs" } };
    expect(await refusal("run", files)).toContain("the game needs `points`");
  });

  test.each([{ type: "sprt" }, { type: "baseline", file: "./b.json" }])("with a $type check", async (check) => {
    const gate = { checks: [{ ...check, agent: "shooter", opponent: "saver" }] };
    const message = await refusal("gate", { "c.json": { ...STAKES, gate } });
    const range = JSON.parse(/use (\{.*\})/.exec(message)[1]);
    expect((await study("gate", { ...STAKES, gate: { checks: [range] } })).verdict).toBe("pass");
  });
});
