import { describe, expect, test } from "vitest";
import { ask, LANES, plugin, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const random = { type: "random" };
const headlines = ({ answers }) => answers.map(({ headline }) => headline).join("\n");
const gated = (config, check, maxGames = 4000) => ({ ...config, gate: { maxGames, checks: [check] } });
const scoreAtLeast = (min) => ({ type: "range", agent: "ai", opponent: "player", column: "score", min });

describe("many starts", () => {
  /** Seat 1 surely wins from the first `won` starts, and surely loses from the rest. */
  const book = (count, won) => ({
    game: "lanes",
    agents: { ai: { type: "documented" }, player: random },
    swapSeats: false,
    start: Array.from({ length: count }, (_, i) => ({
      position: "KI22Wasser 21Feuer",
      round: 8,
      points: i < won ? [40 + i, 0] : [0, 40 + i],
    })),
  });
  const third = book(120, 40);
  const baseline = { type: "baseline", agent: "ai", opponent: "player", file: "./base.json" };

  test.each([scoreAtLeast(0.5), { type: "sprt", agent: "ai", opponent: "player" }])(
    "weigh alike at each look of a $type check",
    async (check) => {
      const { tables } = await ask("gate", gated(third, check), {}, 1);
      expect(tables.path.filter(({ games }) => games % 240 !== 0)).toEqual([]);
    },
  );

  test("leave a gate undecided that can't reach them all, even with --undecided pass", async () => {
    const { answers } = await ask("gate --undecided pass", gated(third, scoreAtLeast(0.5), 80), {}, 3);
    expect(answers[0].advice).toBe("Allow at least 240 games for a check.");
  });

  test("are all among the games that a baseline finds unchanged", THOROUGH, async () => {
    const project = new Project({ "c.json": gated(book(600, 550), baseline) });
    await project.ok("gate c.json --update");
    project.write("c.json", gated(book(600, 500), baseline));
    expect((await project.answer("gate c.json", 1)).verdict).toBe("fail");
  });

  test.each([
    [80, "some starts were never played"],
    [320, "some starts were played more often than others"],
  ])("give a run of %i games no verdict", async (games, reason) => {
    expect(headlines(await ask("run", { ...third, games }))).toContain(reason);
  });

  test("give a run its verdict where their unequal weights move nothing", async () => {
    const start = third.start.map((_, i) => third.start[(i % 3) * 40 + Math.floor(i / 3)]);
    expect(headlines(await ask("run", { ...third, start, games: 360 }))).toContain("it wins 33% of games");
  });

  test("weigh alike in balance", async () => {
    const { tables } = await ask("balance", { ...third, agents: { ai: random }, games: 320 });
    expect(tables.seats[0].first_seat_score).toBeCloseTo(1 / 3, 3);
  });

  test("weigh alike in claims", THOROUGH, async () => {
    const { tables } = await ask("claims --against player --agent ai", { ...third, games: 320 });
    expect(new Set(tables.evidence.map(({ games }) => games))).toEqual(new Set([240]));
  });

  test("are sampled fairly by a search with fewer games than starts", THOROUGH, async () => {
    const { tables } = await ask("levels --agent ai --player player --wins 50 --budget 1000", book(900, 450));
    expect(tables.levels[0].player_win_rate).toBeCloseTo(0.5, 0.5);
  });
});

describe("a ban", () => {
  const cards = (rules) => ({ game: plugin("cards.mjs"), rules, agents: { ai: random }, games: 4000 });
  const forced = cards({ dragon: "plain", forced: true, percent: 30 });
  const dragonIn = ({ tables }) => tables.balance.find(({ feature }) => feature === "unit:dragon");
  const balanced = { type: "balance", agent: "ai" };

  test("that is often broken gives no verdict in balance", async () => {
    expect(headlines(await ask("balance", forced))).toContain("No verdict on dragon: the ban was often broken");
  });

  test("that is often broken leaves the gate undecided", async () => {
    const { checks } = await ask("gate --undecided pass", gated(forced, balanced, 20_000), {}, 3);
    expect(checks[0].doubt).toContain("the ban was often broken");
  });

  test("that is often broken meets no target", THOROUGH, async () => {
    const parameters = { "rules.percent": { min: 20, max: 40 } };
    const tune = { parameters, targets: [{ agent: "ai", balance: "units" }], budget: 20_000 };
    expect(headlines(await ask("tune", { ...forced, tune }))).toContain("the ban was often broken");
  });

  test("isn't broken by the random opening", async () => {
    expect(headlines(await ask("balance", { ...LANES, games: 400, randomOpening: 1 }))).not.toContain("the ban");
  });

  test.each([false, true])("shows that a rare card decides its games (forced: %s)", async (isForced) => {
    const { answers } = await ask("balance", cards({ forced: isForced }));
    expect(answers[0].headline).toBe(`dragon ${isForced ? "probably " : ""}decides the games in which it comes up.`);
  });

  test("keeps the gate from passing a rare card that wins at once", async () => {
    const { checks } = await ask("gate", gated(cards({ percent: 2 }), balanced, 40_000), {}, 3);
    expect(checks[0].doubt).toBe("dragon decides the games in which it comes up");
  });

  test.each(["plain", "finishes"])("doesn't blame a rare card that is only %s", async (dragon) => {
    expect(dragonIn(await ask("balance", cards({ dragon, percent: 20 }))).verdict).toBe("fair");
  });
});

describe("the seed", () => {
  const engine = (answer) => `
    import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { seed, seats } = JSON.parse(line);
      const winner = seats[0].power > seats[1].power ? 1 : 2;
      console.log(JSON.stringify(${answer}));
    }`;
  const config = gated(
    { game: { command: [process.execPath, "game.mjs"] }, agents: { ai: { power: 2 }, player: { power: 1 } } },
    scoreAtLeast(0.9),
  );

  test("must be used by a game in another process", async () => {
    const project = new Project({ "c.json": config, "game.mjs": engine("{ winner }") });
    expect((await project.answer("gate c.json --undecided pass", 3)).checks[0].doubt).toContain("use its seed");
  });

  test.each(["{ winner, moves: seed % 50 }", "{ winner, trace: String(seed) }"])("shows in %s", async (answer) => {
    const project = new Project({ "c.json": config, "game.mjs": engine(answer) });
    expect((await project.answer("gate c.json")).verdict).toBe("pass");
  });

  const battle = (luck) => `
    import { defineBattle } from "sparring";
    export default defineBattle({
      fight([first, second]) {
        const winner = ${luck} * (first.length + second.length) < first.length ? 0 : 1;
        for (const unit of winner ? first : second) unit.hp = 0;
        return winner;
      },
    });`;

  test.each([
    ["Math.random()", 1],
    ["0.5", 0],
  ])("is checked in a battle module that draws %s", async (luck, count) => {
    const project = new Project({ "c.json": { ...LANES, rules: { battle: "./b.mjs" } }, "b.mjs": battle(luck) });
    const { warnings } = await project.answer("run c.json");
    expect(warnings.filter((warning) => warning.includes("b.mjs went otherwise"))).toHaveLength(count);
  });
});

describe("fixed seats", () => {
  const answering = {
    game: "lanes",
    rules: { turnOrder: "fixed" },
    swapSeats: false,
    judgeBy: "wins",
    agents: { player: { type: "greedy" }, ai: { type: "documented" } },
    matchups: [["player", "ai"]],
    games: 200,
  };

  test("put the AI of claims where a run has it", THOROUGH, async () => {
    const { summary } = (await ask("run", answering)).tables;
    const { evidence } = (await ask("claims --against player --agent ai", answering)).tables;
    expect(evidence[0].without_change).toBeCloseTo(1 - summary[0].score, 4);
  });
});
