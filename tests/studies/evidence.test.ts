import { describe, expect, test } from "vitest";
import { ask, LANES, plugin, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const greedy = { type: "greedy" };
const hitter = (options) => ({ type: plugin("hitter.mjs"), ...options });
const coin = (rest) => ({ game: plugin("coin.mjs"), agents: { a: hitter(), b: hitter() }, ...rest });
const gated = (config, ...checks) => ({ ...config, gate: { maxGames: 4000, checks } });
const between = (type, agent, opponent, rest) => ({ type, agent, opponent, ...rest });
const headlines = ({ answers }) => answers.map(({ headline }) => headline).join("\n");

describe("the gate", () => {
  test("doesn't pass games that the random opening uses up, and run warns of them", THOROUGH, async () => {
    const config = gated(coin({ randomOpening: 1, games: 400 }), between("sprt", "a", "b"));
    expect((await ask("gate --undecided pass", config, {}, 3)).answers[0].advice).toContain("randomOpening");
    expect((await ask("run", config)).warnings.join()).toMatch(/never had a choice.*randomOpening/);
  });

  test("is undecided where the seat decides, and passes the same agent in a fair game", THOROUGH, async () => {
    const agents = { old: greedy, new: greedy };
    const config = gated({ ...LANES, agents }, between("sprt", "new", "old", { elo0: -50 }));
    config.gate.checks.push({ type: "balance", agent: "old" });
    const { checks } = await ask("gate", config, { "rules.turnOrder": "fixed" }, 3);
    expect(checks).toMatchObject(Array(2).fill({ verdict: "undecided", doubt: expect.stringContaining("seat 2") }));
    expect((await ask("gate", config, { "gate.maxGames": 40_000 })).verdict).toBe("pass");
  });

  test("refuses a limit that can never fail, reads a percentage, and warns of a limit out of range", async () => {
    const limited = (limits) =>
      gated(LANES, between("range", "documented", "greedy", { column: "win_rate", ...limits }));
    for (const limits of [{ max: 35 }, { min: 35 }])
      expect(await new Project({ "c.json": limited(limits) }).refuses("gate c.json")).toContain("0.35");
    expect((await ask("gate", limited({ max: "35%" }), {}, 1)).checks[0]).toMatchObject({ max: 0.35, certainty: 0.95 });
    expect(await ask("gate", limited({ min: 0.2, max: 90, alpha: 0.01 }))).toMatchObject({
      warnings: [expect.stringContaining("max")],
      checks: [{ certainty: 0.99 }],
    });
  });

  test("says that a stored score of 0 can catch nothing", async () => {
    const agents = { a: hitter({ chance: 0 }), b: hitter({ chance: 1 }) };
    const config = gated(coin({ agents }), between("baseline", "a", "b", { file: "./base.json" }));
    expect((await ask("gate --update", config)).warnings.join()).toContain("can catch nothing");
  });

  test(
    "doesn't pass a mean before a rare jackpot could be seen, and says what a pass may have missed",
    THOROUGH,
    async () => {
      const jackpot = (max) => between("range", "a", "b", { column: "jackpot_mean", max });
      const sweep = { "rules.salt": { from: 1, to: 8, step: 1 } };
      const { checks } = await ask("gate --undecided fail", gated(coin({ sweep }), jackpot(1)), {}, 1);
      expect(checks.filter(({ verdict }) => verdict === "pass")).toEqual([]);
      expect((await ask("gate", gated(coin(), jackpot(50)))).checks[0].summary).toContain("rarer than 3 in 2,");
    },
  );

  test("bounds the false alarms of all its checks together", async () => {
    const config = gated(coin(), ...Array(30).fill(between("range", "a", "b", { column: "score", min: 0.1 })));
    expect((await ask("gate", config, { "gate.falseAlarm": 0.05 })).falseAlarm).toBeCloseTo(0.05, 9);
  });

  test("writes well-formed XML for any name", async () => {
    const check = between("range", "a", "b", { column: "score", min: 0.9, name: "a]]>b]]>c" });
    const project = new Project({ "c.json": gated(coin(), check) });
    await project.exits(1, "gate c.json --junit j.xml");
    const outside = project.read("j.xml").replaceAll(/<!\[CDATA\[.*?\]\]>|"[^"]*"/gs, "");
    expect(outside).not.toContain("]]>");
  });
});

test("with fixed seats, nobody is rated and every finding names the seat", async () => {
  const config = {
    ...LANES,
    agents: { a: greedy, b: greedy, c: greedy },
    rules: { turnOrder: "fixed" },
    swapSeats: false,
  };
  const result = await ask("run", config);
  expect(result.tables.ratings.filter(({ elo }) => elo !== null)).toEqual([]);
  expect(headlines(result).match(/in seat 1/g)).toHaveLength(3);
  expect(headlines(await ask("gate", gated(config, between("sprt", "a", "b")), {}, 1))).toContain("a in seat 1");
});

test("swept values are written exactly", async () => {
  const project = new Project({
    "c.json": { ...LANES, games: 2, sweep: { "agents.greedy.weights.margin": [1e-8, 2e-7] } },
  });
  await project.ok("run c.json --out o");
  for (const file of ["summary", "games", "sweep"])
    expect(project.read(`o/${file}.csv`)).toMatch(/,0\.00000001,[^]*,0\.0000002,/);
});

describe("balance and the gate judge alike", () => {
  const lanes = (units) =>
    gated({ game: "lanes", rules: { units }, agents: { greedy }, games: 1500 }, { type: "balance", agent: "greedy" });
  const types = ({ tables }) =>
    tables.balance.filter(({ feature }) => feature.startsWith("unit:")).map(({ verdict }) => verdict);

  test("five equal types are fair", THOROUGH, async () => {
    const against = (i) =>
      Object.fromEntries([2, 2, 0.5, 0.5].map((factor, step) => [`t${(i + step + 1) % 5}`, factor]));
    const config = lanes(
      Object.fromEntries([0, 1, 2, 3, 4].map((i) => [`t${i}`, { hp: 4, attack: 2, against: against(i) }])),
    );
    expect(types(await ask("balance", config))).toEqual(Array(5).fill("fair"));
    expect((await ask("gate", config, { "gate.maxGames": 100_000 })).verdict).toBe("pass");
  });

  test("a dragon is the cause, and the others are only overshadowed", async () => {
    const config = lanes(undefined);
    const dragon = { "rules.units.dragon": { hp: 9, attack: 4 } };
    const balance = await ask("balance", config, dragon);
    const gate = await ask("gate", config, dragon, 1);
    expect(types(balance)).toEqual(["overshadowed", "overshadowed", "overshadowed", "dominant"]);
    for (const { answers } of [balance, gate]) expect(answers[0].headline).toContain("dragon is far too strong");
    expect(gate.checks[0].low).toBeGreaterThan(150);
  });

  test("a type that is seldom on offer isn't called weak", THOROUGH, async () => {
    const config = {
      game: plugin("race.ts"),
      rules: { rare: 10 },
      agents: { m: { type: "mcts", iterations: 10 } },
      games: 300,
    };
    const { balance } = (await ask("balance", config)).tables;
    expect(balance.map(({ offered }) => offered < 0.5)).toEqual([false, false, true]);
    expect(balance.filter(({ verdict }) => /weak|strong|useless/.test(verdict) && verdict)).toEqual([]);
  });
});

describe("claims", () => {
  const verdicts = ({ tables }, variant) =>
    tables.claims.filter((row) => row.variant === variant).map(({ verdict }) => verdict);

  test("get no verdict from two games, nor where nobody can score", async () => {
    const few = await ask("claims", { ...LANES, games: 2 });
    expect(verdicts(few, "default")).toEqual(Array(5).fill("inconclusive"));
    const scores = few.tables.evidence.filter(({ measure }) => measure === "score");
    expect(scores.every(({ effect_low, effect_high }) => effect_low >= -1 && effect_high <= 1)).toBe(true);
    const rules = { bonusPoints: 0, breakthroughPoints: 0 };
    expect(verdicts(await ask("claims --against=greedy", { ...LANES, rules, games: 60 }), "default")).toEqual(
      Array(5).fill("inconclusive"),
    );
  });

  test("aren't supported for a lack of games, and are about the config's own agent", async () => {
    const result = await ask("claims", { ...LANES, agents: { mine: { type: "documented" } }, games: 100 });
    expect(result.agent).toBe("mine");
    expect([2, 4].map((i) => verdicts(result, "default")[i])).not.toContain("supported");
    expect(result.answers.map(({ advice }) => advice).join()).toMatch(/About [\d,]+ games should settle it/);
  });
});

describe("tune", () => {
  const aimed = (value, parameters, budget) =>
    coin({ tune: { parameters, budget, targets: [{ agent: "a", opponent: "b", column: "score", value }] } });
  const chance = { "agents.a.chance": { min: 0.4, max: 1 } };

  test("seats the agent as the matchups do, and without a gain keeps the start", async () => {
    const tune = {
      agent: "ai",
      against: ["player"],
      budget: 1500,
      parameters: { "agents.ai.weights.counter": [1, 6] },
    };
    const agents = { player: greedy, ai: { type: "documented" } };
    const project = new Project({
      "c.json": {
        ...LANES,
        rules: { turnOrder: "fixed" },
        swapSeats: false,
        judgeBy: "wins",
        agents,
        matchups: [["player", "ai"]],
        tune,
      },
    });
    const result = await project.answer("tune c.json --out o");
    expect(result.outcome).toBe("no gain");
    expect(result.tables.validation[0].start > 0.9).toBe(true);
    expect(project.json("o/tuned.json").agents.ai.weights.counter).toBe(1);
  });

  test("calls a target met, missed or unclear by its interval, and says why it was missed", THOROUGH, async () => {
    const verdictOf = ({ outcome, tables }) => [outcome, tables.validation[0].verdict];
    expect(verdictOf(await ask("tune", aimed(0.52, { "agents.a.idle": [0, 1] }, 1000)))).toEqual([
      "targets missed",
      "unclear",
    ]);
    const far = await ask("tune", aimed(0.3, chance, 3000));
    expect(verdictOf(far)).toEqual(["targets missed", "missed"]);
    expect(far.answers[0].advice).toContain("at the end of its range, 0.4");
    expect(await new Project({ "c.json": aimed(80, chance, 1000) }).refuses("tune c.json")).toContain("0.8");
  });

  test("claims no gain from games that repeat each other", async () => {
    const agents = { a: hitter({ chance: 0 }), b: hitter({ chance: 0 }) };
    const tune = { parameters: { "agents.a.chance": [0, 1] }, agent: "a", against: ["b"], holdout: "b", budget: 4000 };
    const result = await ask("tune", coin({ rules: { luck: false }, agents, tune }));
    expect(result.outcome).toBe("no gain");
    expect(headlines(result)).toEqual(expect.stringMatching(/^No verdict.*repeat/));
  });
});
