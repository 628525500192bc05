import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { ask, LANES, plugin, Project } from "../support/command.js";
import { matchBetween, traced } from "../support/inline.js";

async function turnsOf(game, agent, config = {}) {
  const duel = await matchBetween(game, agent, "random", { swapSeats: false, ...config });
  const turns = new Map();
  for (const { seat, turn, move } of (await traced(duel)).steps)
    if (seat === 0) turns.set(turn, [...(turns.get(turn) ?? []), move]);
  return [...turns.values()].map((moves) => moves.join(" "));
}

describe("a script", () => {
  test("of eight placements beats the documented AI", async () => {
    const turns = "fire@a1; plant@a2; plant@b4; water@a3; water@b2; fire@b3; fire@a4; plant@b1".split("; ");
    const agents = { trick: { type: "script", turns }, documented: { type: "documented" } };
    expect((await ask("run", { ...LANES, agents, games: 4000 })).tables.summary[0].score).toBeCloseTo(0.79, 1.5);
  });

  test("skips what isn't legal, hands over where its list ends, and reads names with spaces", async () => {
    const rules = { units: { "big cat": { hp: 1, attack: 1 }, dog: { hp: 1, attack: 1 } } };
    const then = { type: "script", turns: ["dog@c5"] };
    const turns = ["a1-a2 Big Cat@a5", "a5-b1 b1=dog dog@b1 big cat@b5", "b5-a1"];
    expect((await turnsOf("lanes", { type: "script", turns, then }, { rules })).slice(0, 3)).toEqual([
      "big cat@a5",
      "a5-b1 b1=dog big cat@b5",
      "b5-a1 dog@c5",
    ]);
  });

  test("plays any game, and counts its turns through its mistakes", async () => {
    expect((await turnsOf(plugin("race.ts"), { type: "script", turns: ["3", "7 1", "2"] })).slice(0, 3)).toEqual([
      "3",
      "1",
      "2",
    ]);
    const turns = [..."abc"].flatMap((lane) => [1, 2, 3].map((cell) => `fire@${lane}${cell}`));
    const played = await turnsOf("lanes", { type: "script", turns, mistakeRate: 0.4 }, { rules: { actionPoints: 0 } });
    expect(played.slice(3).filter((move, i) => move === turns[i + 3]).length).toBeGreaterThan(0);
  });

  test("may be the documented AI's opening, of any length", async () => {
    const opening = ["fire@a5", "water@b5", "plant@c5", "fire@a1", "a1-a2"];
    const played = await turnsOf("lanes", { type: "documented", opening });
    expect(played.slice(0, 4)).toEqual(opening.slice(0, 4));
    expect(played[4]).toEqual(expect.stringMatching(/^a1-a2 .*@/));
  });

  test("takes its turns from a saved game, and refuses a move that can never be read", async () => {
    const record = {
      game: "lanes",
      seats: ["x", "you"],
      moves: ["fire@a1", "water@b1", "fire@a2", "b1-b2", "plant@c1"],
    };
    const project = new Project({
      "g.jsonl": JSON.stringify(record),
      "c.json": { ...LANES, agents: { s: { type: "script", turns: "./g.jsonl" } } },
    });
    const turnsWith = async (flags) => JSON.parse((await project.ok(`check c.json${flags}`)).stdout).agents.s.turns;
    expect(await turnsWith("")).toEqual(["water@b1", "b1-b2 plant@c1"]);
    expect(await turnsWith(" --set agents.s.seat=1")).toEqual(["fire@a1", "fire@a2"]);
    expect(await project.refuses("check c.json --set agents.s.turns=[fyre@a1]")).toMatch(
      /turns\.0: .*did you mean "fire"/,
    );
  });
});

describe("like", () => {
  const agents = {
    easy: { like: "ai", mistakeRate: 0.2, weights: { block: 7 } },
    ai: { type: "documented" },
    hunter: { type: "exploiter", model: "easy" },
  };

  test("follows the other agent through variants and sweeps", async () => {
    const { variants } = await loadPlan({
      game: "lanes",
      agents,
      sweep: { "agents.easy.weights.margin": [9], "agents.ai.weights.counter": [5] },
    });
    const { easy, hunter } = variants[0].settings.agents;
    expect(easy).toMatchObject({
      type: "documented",
      mistakeRate: 0.2,
      weights: { bonus: 3, block: 7, counter: 5, margin: 9 },
    });
    expect(hunter.model).toEqual(easy);
  });

  test.each([
    [{ like: "easy" }, /a cycle/],
    [{ like: "eazy" }, /did you mean "easy"/],
    [{ type: "script", then: "hunter" }, /a cycle/],
  ])("refuses %j", (ai, message) =>
    expect(loadPlan({ game: "lanes", agents: { ...agents, ai } })).rejects.toThrow(message),
  );

  const withOption = (name) =>
    new Project({
      "a.mjs": `import { z } from "sparring"; export default { options: z.object({ ${name}: z.array(z.string()) }), create: () => ({ choose: (view) => view.legalMoves()[0] }) };`,
      "c.json": { ...LANES, games: 2, agents: { a: { type: "./a.mjs", build: ["farm", "tower"] } } },
    });

  test("can't be a plug-in's own option", async () => {
    expect(await withOption("like").refuses("run c.json")).toContain("give your option another name");
  });

  test("but build can, and is then stored as it is", async () => {
    const project = withOption("build");
    await project.ok("run c.json --out o");
    expect(project.json("o/run.json").config.agents.a.build).toEqual(["farm", "tower"]);
  });
});
