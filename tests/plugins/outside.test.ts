import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { gate, run } from "../../src/library.js";
import { findProgram, LANES, plugin, Project, SPAWNED, until } from "../support/command.js";

const GIT = findProgram(["git"], "the test of an agent from an earlier commit");

const BOT = { "bot.cjs": readFileSync(plugin("bot.cjs")) };
const command = [process.execPath, "bot.cjs"];
const withBot = (options, more = {}, rest = {}) =>
  new Project({
    ...BOT,
    "c.json": {
      ...LANES,
      games: 20,
      agents: { bot: { type: "process", command, options, files: ["bot.cjs"], ...more }, greedy: { type: "greedy" } },
      ...rest,
    },
  });

/** A process that has been killed may wait as a zombie for its parent's thread, which is gone. */
function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
const noneIsLeft = (project) => until(() => !project.read("pids.txt").trim().split("\n").some(isAlive));

describe("an agent in another process", () => {
  test("is told what the protocol says, gives the same bytes at any number of workers, and is stopped if it lingers", async () => {
    const project = withBot({ log: "log.jsonl", deed: "lingers" }, {}, { games: 60 });
    await project.ok("run c.json --out one --workers 1", SPAWNED);
    await noneIsLeft(project);
    const messages = project
      .read("log.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(messages.slice(0, 2)).toMatchObject([
      { type: "start", protocol: 1, game: "lanes", rules: { rounds: 8 }, seat: 1, seed: expect.any(Number) },
      { type: "choose", legal: expect.arrayContaining(["fire@a1"]), observation: { round: 1, own: {}, opponent: {} } },
    ]);
    // In seat 2, it sees nothing of the turn that was just made.
    const second = messages[messages.findIndex(({ seat }) => seat === 2) + 1];
    expect(second.observation.opponent).toEqual({});
    expect(second.moves).toBe(undefined);
    expect(messages.filter(({ type, result }) => type === "end" && result === "loss").length).toBeGreaterThan(50);
    await run(project.path("c.json"), { out: project.path("three"), workers: 3 });
    expect(project.results("three")).toEqual(project.results("one"));
    await noneIsLeft(project);
    expect(await project.refuses("replay one --game 1")).toContain("never loads code by itself");
  });

  test("gets the moves of an open game, and can be asked why", async () => {
    const project = withBot({ log: "log.jsonl" }, {}, { game: "mill" });
    const { reasoning } = await project.answer("explain c.json --agent bot --moves d2;d6 --tries 3");
    expect([reasoning[0], JSON.parse(project.read("log.jsonl").split("\n")[1])]).toMatchObject([
      "At random.",
      { moves: ["d2", "d6"], observation: { own: ["d2"], inHand: 8 } },
    ]);
  });

  test.each([
    ["crashes", /"bot" ended with the exit status 3\s+The last lines of its stderr:\s+out of cheese/],
    ["floods", /more than the limit of 1 MB/],
    ["repeats", /answered twice/],
    ["halves", /in the middle of the line/],
    ["chats", /wrote "hello", which isn't JSON/],
    ["cheats", /made the illegal move "nowhere"/],
  ])("that %s is exit 4, and is stopped", async (deed, message) => {
    const project = withBot({ deed }, {}, { games: 2, moveTimeout: 60 });
    expect((await project.exits(4, "run c.json")).stderr).toMatch(message);
    await noneIsLeft(project);
  });

  test("that may forfeit loses those games, and the findings count them", async () => {
    const { tables, answers } = await withBot({ deed: "cheats", percent: 2 }, { onFault: "forfeit" }).answer(
      "run c.json",
    );
    const [{ result, games }] = tables.endings.filter(({ reason }) => reason === "forfeit");
    expect(result).toBe("loss");
    expect(games < 20).toBe(true);
    expect(answers[1].headline).toEqual(expect.stringContaining(`bot forfeited ${games} game`));
  });

  test("that forfeits in shards has the count of the whole run after a merge", async () => {
    const project = withBot({ deed: "cheats", percent: 2 }, { onFault: "forfeit" });
    for (const flags of ["--out whole", "--shard 1/2 --out s1", "--shard 2/2 --out s2"])
      await project.ok(`run c.json ${flags}`);
    await project.ok("merge s1 s2 --out merged");
    const [whole, merged] = ["whole", "merged"].map((folder) => project.json(`${folder}/result.json`));
    expect(merged.answers[1].evidence).toContain("of all 20 games");
    expect(merged.answers).toEqual(whole.answers);
    expect(merged.display).toEqual(whole.display);
  });

  test.each(["SIGTERM", "SIGHUP"])("that hangs doesn't outlive a %s", async (signal) => {
    const project = withBot({ deed: "hangs" });
    const { child, done } = project.start("run c.json --workers 1");
    await until(() => project.has("pids.txt") && project.read("pids.txt") !== "");
    child.kill(signal);
    await done;
    await noneIsLeft(project);
  });
});

test("a whole game in another process can be run, gated and tuned, and the rest says what it needs", async () => {
  const project = new Project({
    ...BOT,
    "c.json": {
      game: { command, metrics: ["gold"], points: "gold" },
      rules: { sides: 10 },
      agents: { a: { skill: 2 }, b: { skill: 0, type: "any/thing" } },
      games: 400,
      gate: { checks: [{ type: "sprt", agent: "a", opponent: "b" }] },
      tune: { parameters: { "agents.b.skill": [0, 1, 4] }, agent: "b", against: ["a"], budget: 1500 },
    },
  });
  expect((await project.answer("run c.json --report")).tables.summary[0]).toMatchObject({
    margin_mean: 2,
    moves_mean: null,
    score: expect.closeTo(0.68, 1),
  });
  expect((await project.answer("gate c.json")).verdict).toBe("pass");
  expect((await project.answer("tune c.json")).values).toEqual({ "agents.b.skill": 4 });
  expect((await project.answer("run results/c-tune/tuned.json")).tables.summary[0].margin_mean).toBe(-2);
  for (const other of [
    "exploit c.json --agent a",
    "replay results/c --game 1 --config c.json",
    "run c.json --timeline",
  ])
    expect(await project.refuses(other)).toContain("needs to see the moves");
  expect(await project.refuses("run c.json --set randomOpening=1")).toContain('its luck from the "seed"');
});

test("a game that doesn't count its moves gets no verdict on its length, and no change of it", async () => {
  const length = { agent: "a", opponent: "b", column: "moves_mean" };
  const project = new Project({
    ...BOT,
    "c.json": {
      game: { command },
      rules: { sides: 10 },
      agents: { a: { skill: 2 }, b: { skill: 0 } },
      games: 40,
      gate: { checks: [{ type: "range", ...length, max: 50 }] },
      tune: { parameters: { "agents.b.skill": [0, 1, 4] }, targets: [{ ...length, value: 10 }], budget: 1500 },
    },
  });
  expect((await project.answer("gate c.json", 3)).answers[0].headline).toContain("doesn't count its moves");
  expect((await project.answer("tune c.json")).answers[0].advice).toBe(
    `Let the game add "moves" to its answer. Until then, don't rely on the values in tuned.json.`,
  );
  await project.ok("run c.json --out uncounted");
  await project.ok("run c.json --out counted --set rules.moves=7");
  const moved = async (old) => (await project.ok(`compare ${old} counted --json`)).stdout.includes("moves_mean");
  expect(await moved("uncounted")).toBe(false);
  expect(await moved("counted")).toBe(true);
});

test("an agent behind promises plays as the same one without, and is told of each end and of its thread's", async () => {
  const project = new Project({
    "tsconfig.json": { compilerOptions: { paths: { "@lib/*": ["./lib/*"] } } },
    "lib/pick.ts": "export const pick = (view, rng) => rng.pick(view.legalMoves());",
    "slow.ts": `import { appendFileSync } from "node:fs"; import { pick } from "@lib/pick";
      const log = (text) => appendFileSync(new URL("./log.txt", import.meta.url), text);
      export default { create: async () => ({ choose: async (view, rng) => pick(view, rng), end: () => log("e") }), dispose: async () => log("d") };`,
    "node_modules/quick-bot/package.json": { name: "quick-bot", main: "main.js" },
    "node_modules/quick-bot/main.js":
      "module.exports = { create: () => ({ choose: (view, rng) => rng.pick(view.legalMoves()) }) };",
    "c.json": {
      ...LANES,
      games: 10,
      drawAfterMoves: 30,
      agents: { a: { type: "./slow.ts" }, greedy: { type: "greedy" } },
      variants: { slow: {}, quick: { "agents.a.type": "quick-bot" } },
    },
  });
  const { summary, endings } = (await run(project.path("c.json"), { workers: 1 })).tables;
  expect({ ...summary[0], variant: "quick" }).toEqual(summary[1]);
  expect(summary[0].moves_mean <= 30).toBe(true);
  expect(endings.find(({ reason }) => reason === "drawAfterMoves").result).toBe("draw");
  expect(project.read("log.txt")).toMatch(/^e{10,}d$/);
  const nested = { "agents.a": { type: "script", then: { type: "./slow.ts" } }, variants: null };
  await expect(run(project.path("c.json"), { set: nested, workers: 1 })).rejects.toThrow("a then must answer at once");
});

test("a game that rolls its own dice keeps them from its agents, and its records carry them", async () => {
  const game = (reseed) => `const state = (luck, left, won) => ({ luck, left, won, outcome: undefined,
      get toMove() { return this.left % 2; }, legalMoves: () => [0, 1], metrics(seat) { return { won: this.won[seat] }; },
      evaluate(seat) { return this.won[seat] - this.won[1 - seat]; }, clone() { return state(this.luck, this.left, [...this.won]); }, ${reseed}
      play(guess) {
        this.luck = (Math.imul(this.luck, 1103515245) + 12345) >>> 0;
        this.won[this.toMove] += Number(guess === this.luck >>> 31);
        if (--this.left === 0) this.outcome = { winner: this.won[0] === this.won[1] ? null : Number(this.won[1] > this.won[0]) };
      } });
    export default { name: "guess", metrics: ["won"], start: (rules, { seed }) => state(seed, 6, [0, 0]) };`;
  const project = new Project({
    "dice.mjs": game("reseed(seed) { this.luck = seed; },"),
    "open.mjs": game(""),
    "c.json": {
      game: "./dice.mjs",
      games: 200,
      records: true,
      agents: { greedy: { type: "greedy" }, mcts: { type: "mcts", iterations: 30 } },
    },
  });
  const [{ won_mean, opponent_won_mean }] = (await project.answer("run c.json --out o")).tables.summary;
  expect(Math.max(won_mean, opponent_won_mean)).toBeLessThan(1.8);
  const [first, second, third] = project
    .read("o/records.jsonl")
    .split("\n", 3)
    .map((line) => JSON.parse(line).seed);
  expect(first === second).toBe(true);
  expect(first === third).toBe(false);
  expect((await project.answer("replay o/records.jsonl --game 3 --config c.json")).metrics[0].won).toBe(
    project.csv("o/games.csv")[2].won,
  );
  expect(await project.refuses("run c.json --set game=./open.mjs")).toContain("no reseed(seed)");
});

test.skipIf(!GIT)("an agent of a commit has its config, module and imports; a history keeps figures", async () => {
  const config = (ai) => ({ ...LANES, agents: { ai, old: { like: "ai", ref: "main" } } });
  const project = new Project({
    "ai/c.json": config({ type: "./ai.mjs" }),
    "ai/ai.mjs":
      'import { pick } from "../pick.mjs"; export default { create: (_, { seat }) => ({ choose: (view, rng) => pick(view, seat, rng) }) };',
    "pick.mjs": "export const pick = (view, seat, rng) => rng.pick(view.legalMoves());",
  });
  const git = (...args) =>
    execFileSync(GIT, ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], {
      cwd: project.folder,
      encoding: "utf8",
    }).trim();
  git("init", "--quiet", "--initial-branch", "main");
  git("add", ".");
  git("commit", "--quiet", "--message", "First");
  project.write("pick.mjs", 'export const pick = () => { throw new Error("new"); };');
  project.write("ai/c.json", config({ type: "documented" }));
  const status = git("status", "--porcelain");
  const out = new Project();
  for (const seed of [1, 2])
    await project.ok(["run", "ai/c.json", "--seed", `${seed}`, "--out", out.path("o"), "--history", out.path("h.csv")]);
  expect(git("status", "--porcelain")).toEqual(status);
  expect(out.json("o/run.json").config.agents.old.ref).toEqual(git("rev-parse", "HEAD"));
  const scores = out.csv("h.csv").filter(({ measure }) => measure === "score");
  expect(scores).toMatchObject(
    [0, 1].map(() => ({ commit: git("rev-parse", "HEAD"), subject: "ai against old", value: expect.closeTo(0.96, 1) })),
  );
  await out.ok("report h.csv");
  expect(out.read("h.html")).toContain("ai against old, score");
  expect(await project.refuses("run ai/c.json --history pick.mjs")).toContain("is no history");
  await expect(gate(project.path("ai/c.json"), { set: { "agents.old.ref": "origin/main" } })).rejects.toThrow(
    "git fetch origin main:refs/remotes/origin/main",
  );
});
