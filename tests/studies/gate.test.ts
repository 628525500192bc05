import { describe, expect, test } from "vitest";
import { gate, InputError, run } from "../../dist/index.js";
import { ask, LANES, plugin, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const agents = {
  ...LANES.agents,
  weaker: { type: "documented", skipBadSteps: true },
  stronger: { type: "documented", weights: { bonus: 1, block: 2, counter: 3 } },
};
const sprt = (agent) => ({ type: "sprt", agent, opponent: "documented" });
const range = (column, min, max) => ({ type: "range", agent: "documented", opponent: "greedy", column, min, max });
const config = (checks, rest = {}) => ({ ...LANES, agents, gate: { checks, maxGames: 20_000 }, ...rest });

test("sprt passes the stronger and fails the weaker, at the same game whatever the workers", async () => {
  const checks = config([sprt("stronger"), sprt("weaker")], { name: "both" });
  const one = await gate(checks, { workers: 1 });
  const three = await ask("gate --workers 3", checks, {}, 1);
  expect(one.checks.map(({ verdict }) => verdict)).toEqual(["pass", "fail"]);
  expect(one.verdict).toBe("fail");
  expect(one.falseAlarm).toBe(0.1);
  expect(three).toEqual(one);
});

test("range passes inside, fails outside, and says how far it is from deciding", THOROUGH, async () => {
  const checks = [
    range("score", 0.5),
    range("bonus_points_mean", undefined, 15),
    range("elo", 0, 80),
    range("score", 0.54),
  ];
  const result = await ask("gate", config(checks), {}, 1);
  expect(result.checks.map(({ verdict }) => verdict)).toEqual(["pass", "fail", "pass", "undecided"]);
  expect(result.checks[3]).toMatchObject({ games: 20_000, summary: expect.stringMatching(/about [\d,]+ more/) });
  await expect(gate(config([range("scoer", 0.5)]))).rejects.toThrow(InputError);
});

test("balance fails a dominant or a useless type, for each variant", THOROUGH, async () => {
  const variants = {
    even: {},
    hot: { "rules.units.fire.attack": 4 },
    dud: { "rules.units.dud": { hp: 1, attack: 0 } },
  };
  const { checks } = await ask(
    "gate",
    config([{ type: "balance", agent: "greedy" }], { variants }),
    { "gate.maxGames": 100_000 },
    1,
  );
  expect(checks.map(({ summary }) => summary)).toEqual([
    expect.stringMatching(/^PASS/),
    expect.stringMatching(/^FAIL.*unit:fire is dominant/),
    expect.stringMatching(/^FAIL.*unit:dud is useless/),
  ]);
});

test("exit statuses, and the files for CI", async () => {
  const name = "<b>a|b]]> & *c*";
  const project = new Project({
    "c.json": config([{ ...range("score", 0.545), name }]),
    "f.json": config([range("score", 0.545), sprt("weaker")]),
  });
  const few = "--set gate.maxGames=3000";
  await project.exits(3, `gate c.json ${few} --junit ci/gate.xml --markdown ci/gate.md`);
  expect(project.read("ci/gate.xml")).toMatch(/errors="1"[^]*name="&lt;b>a\|b\]\]> &amp; \*c\*"/);
  expect(project.read("ci/gate.md")).toContain("| \\<b\\>a\\|b\\]\\]\\> \\& \\*c\\* |");
  expect(project.csv("results/c-gate/path.csv").at(-1)).toMatchObject({ games: 3000, lower_bound: 0.545 });
  await project.exits(0, `gate c.json ${few} --undecided pass --junit ci/gate.xml`);
  await project.exits(1, `gate c.json ${few} --undecided fail`);
  await project.exits(1, "gate f.json --set gate.maxGames=8000 --undecided pass");
  expect(await project.refuses("gate c.json --markdown f.json")).toContain("f.json is in the way");
});

test("a baseline is stored, passes unchanged play at once, and catches a loss of strength", THOROUGH, async () => {
  const project = new Project({
    "c.json": config([
      { type: "baseline", agent: "documented", opponent: "greedy", file: "./base.json", tolerance: 15 },
    ]),
  });
  expect(await project.refuses("gate c.json")).toContain("--update");
  await project.ok("gate c.json --update --set gate.maxGames=60000");
  expect((await project.answer("gate c.json --seed 5")).checks[0]).toMatchObject({ verdict: "pass", games: 1000 });
  const [weaker] = (await project.answer("gate c.json --set agents.documented.opening=random", 1)).checks;
  expect(weaker.summary).toContain('agent.opening: "documented" → "random"');
  const [harmless] = (await project.answer("gate c.json --set agents.documented.weights.counter=3")).checks;
  expect(harmless.estimate).toBeGreaterThan(0);
});

describe("no verdict comes of", () => {
  test("games that repeat each other", async () => {
    const dull = { type: plugin("first-move.js") };
    const project = new Project({
      "c.json": {
        game: "mill",
        agents: { a: dull, b: dull },
        gate: { checks: [{ type: "range", agent: "a", opponent: "b", column: "score", min: 0.3 }] },
      },
    });
    expect((await project.exits(3, "gate c.json --undecided pass")).stdout).toContain("randomOpening");
    expect((await project.ok("run c.json --games 200")).stderr).toContain("randomOpening");
    await project.ok("gate c.json --set randomOpening=3");
  });

  test.each(["throws", "illegal"])("an agent that %s, on every rerun", async (deed) => {
    const project = new Project({
      "c.json": config([sprt("bad")], { agents: { ...agents, bad: { type: plugin("wayward.mjs"), deed } } }),
    });
    for (let i = 0; i < 2; i++)
      expect((await project.exits(4, "gate c.json --undecided pass")).stderr).toContain('the agent "bad"');
  });
});

test("the library reports progress, and can be aborted", async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = ({ played, total }) => seen.push([played, total]) > 3 && controller.abort(new Error("enough"));
  await expect(run(LANES, { games: 1e8, signal: controller.signal, onProgress })).rejects.toThrow("enough");
  expect(seen.at(-1)[0]).toBeGreaterThan(seen[0][0]);
  expect(seen[0][1]).toBe(1e8);
});
