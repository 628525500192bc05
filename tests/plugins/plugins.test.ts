import { expect, test } from "vitest";
import { LANES, plugin, Project, SPAWNED } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const race = (rules) => ({
  game: plugin("race.ts"),
  rules,
  agents: { mcts: { type: "mcts", iterations: 30 }, random: { type: "random" } },
  games: 60,
});

test("every command works on a game of one's own", THOROUGH, async () => {
  const gate = { checks: [{ type: "sprt", agent: "mcts", opponent: "random", elo0: 0, elo1: 100 }] };
  const tune = {
    parameters: { "agents.mcts.iterations": [2, 10, 60] },
    agent: "mcts",
    against: ["random"],
    budget: 1000,
  };
  const project = new Project({ "c.json": { ...race(), gate, tune, records: true } });
  const [summary] = (await project.answer("run c.json --out o --report")).tables.summary;
  expect(summary).toMatchObject({ score: expect.closeTo(0.9, 0.7), debt_max: -2.625 });
  expect(project.read("o/games.csv")).toMatch(/,'=goal,\d+,\d+,-2\.\d+,/);
  expect((await project.answer("gate c.json --report")).verdict).toBe("pass");
  expect((await project.answer("tune c.json --report")).values["agents.mcts.iterations"]).toBeGreaterThan(2);
  expect((await project.answer("balance c.json --report")).tables.balance).toHaveLength(6);
  expect((await project.ok("play --config c.json --seed 1", { input: "4\n3\n" })).stdout).toMatch(
    /legal moves are 1, 2 and 3[^]*mcts: \d/,
  );
  expect(await project.answer("replay o --game 2 --config c.json")).toEqual(
    await project.answer("replay o/records.jsonl --game 2 --config c.json"),
  );
  for (const stored of ["o --game 2", "o/records.jsonl"])
    expect(await project.refuses(`replay ${stored}`)).toContain("--config");
});

test.each([
  ["shares", "clone() shares state"],
  ["gambles", "Math.random"],
  ["endless", "doesn't end"],
  ["peeks", "view() gives away hidden facts"],
])("check names a game that %s", async (flaw, message) => {
  expect(await new Project({ "c.json": { ...race({ flaw }), maxMoves: 1000 } }).refuses("check c.json")).toContain(
    message,
  );
});

test("a game that has hasIsLegal and isLegal, as the first releases asked, plays as one without them", async () => {
  const agents = { a: { type: plugin("first-move.js") }, b: { type: "random" } };
  const project = new Project({
    "plain.json": { ...race(), agents, games: 20 },
    "old.json": { ...race(), game: "./old.ts", agents, games: 20 },
    "old.ts": `import race from ${JSON.stringify(plugin("race.ts"))};
      Object.getPrototypeOf(race.start(race.rules.parse({}))).isLegal = function (move) { return this.legalMoves().includes(move); };
      export default { ...race, hasIsLegal: true };`,
  });
  for (const name of ["plain", "old"]) await project.ok(`run ${name}.json --out ${name}`);
  expect(project.results("old")).toEqual(project.results("plain"));
});

test("check passes a sound game, and names an agent that gambles and a mistyped option", async () => {
  await new Project({ "c.json": race() }).ok("check c.json");
  const project = new Project({
    "c.json": { ...LANES, agents: { a: { type: plugin("wayward.mjs"), deed: "gambles" } } },
  });
  expect(await project.refuses("check c.json")).toContain("Math.random");
  expect(await project.refuses("check c.json --set agents.a.dead=1")).toContain('did you mean "deed"?');
});

test(
  "a module anywhere on disk needs no package.json, whatever its ending, and reads the boards",
  THOROUGH,
  async () => {
    const code = (types) => `import { defineAgent, z } from "sparring";
    import { outermost } from "./lib/outermost.js";
    export default defineAgent({
      options: z.object({ names: z.string().default("a1,g7").transform((text${types}) => new Set(text.split(","))) }),
      create: ({ names }) => ({ choose: (view, rng) => outermost(view, names) ?? rng.pick(view.legalMoves()) }),
    });`;
    const project = new Project({
      "my code/a.ts": code(": string"),
      "my code/a.js": code(""),
      "my code/a.mjs": code(""),
      "my code/lib/outermost.js":
        "export const outermost = (view, names) => view.legalMoves().find((move) => view.inHand(view.toMove) > 0 && names.has(view.describeMove(move).to));",
      "c.json": {
        game: "mill",
        games: 2,
        records: true,
        agents: Object.fromEntries(["js", "ts", "mjs"].map((ending) => [ending, { type: `./my code/a.${ending}` }])),
      },
    });
    await project.ok("run c.json --out o", SPAWNED);
    for (const line of project.read("o/records.jsonl").trim().split("\n"))
      expect(JSON.parse(line).moves.slice(0, 2)).toEqual(["g7", "a1"]);
  },
);

test.each([
  ["export default {", /a\.ts:1: /],
  ["\nthrow new Error('oops')", /oops \(a\.ts:2\)/],
  ["export const a = 1", /export default defineAgent/],
])("a module that doesn't load is a config error (%#)", async (code, message) => {
  expect(
    await new Project({ "a.ts": code, "c.json": { ...LANES, agents: { a: { type: "./a.ts" } } } }).refuses(
      "run c.json",
      SPAWNED,
    ),
  ).toMatch(message);
});

test("what an agent prints goes to stderr, and what it does to its view stays there", THOROUGH, async () => {
  const agents = (deed) => ({ a: { type: plugin("wayward.mjs"), deed }, b: { type: "documented" } });
  const project = new Project({
    "p.json": { ...LANES, games: 2, agents: agents("prints") },
    "s.json": { ...LANES, games: 20, agents: agents("scribbles") },
  });
  const { stdout, stderr } = await project.ok("run p.json --json", SPAWNED);
  expect(JSON.parse(stdout).study).toBe("run");
  expect(stderr).toEqual(expect.stringContaining("thinking"));
  expect(
    (await project.answer("run s.json")).tables.units
      .filter(({ side }) => side === "agent")
      .map(({ deployed }) => deployed),
  ).toEqual([160, 0, 0]);
});

test("init overwrites nothing", async () => {
  const project = new Project({ "pig.ts": "mine" });
  expect(await project.refuses("init")).toContain("pig.ts already");
  expect(project.read("pig.ts")).toBe("mine");
  expect(project.has("sparring.json")).toBe(false);
});
