import fc from "fast-check";
import { expect, test } from "vitest";
import { BatchSizer } from "../../src/runner/batch-sizer.js";
import { LANES, Project, SPAWNED } from "../support/command.js";

const jobOf = (agent, pairs = 0) => ({ spec: { agents: [agent, { type: "random" }] }, from: 0, to: pairs });

test("a batch has one pair at first, and later as many as fit its time", () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-4, max: 10, noNaN: true }), (secondsPerPair) => {
      const sizer = new BatchSizer();
      const agent = { type: "mcts" };
      const sizes = [];
      for (let i = 0; i < 6; i++) {
        sizes.push(sizer.pairsFor(jobOf(agent), 0.05));
        sizer.learn(jobOf(agent, sizes[i]), { seconds: sizes[i] * secondsPerPair });
      }
      expect(sizes[0]).toBe(1);
      expect(Math.abs(sizes[5] - Math.max(1, 0.05 / secondsPerPair))).toBeLessThanOrEqual(1);
    }),
  );
});

test("the pace carries over to other weights, but not to another search budget, whatever that is called", () => {
  const sizer = new BatchSizer();
  const quick = { type: "./mine.mjs", rollouts: 10, daring: 0.5 };
  sizer.learn(jobOf(quick, 1000), { seconds: 0.5 });
  expect(sizer.pairsFor(jobOf({ ...quick, daring: 0.7 }), 0.05)).toBe(100);
  expect(sizer.pairsFor(jobOf({ ...quick, rollouts: 100_000 }), 0.05)).toBe(1);
  expect(sizer.pairsFor(jobOf({ type: quick.type, depth: quick.rollouts }), 0.05)).toBe(1);
});

test("a few slow games still spread over the threads", async () => {
  const project = new Project({
    "c.json": { ...LANES, games: 8, moveTimeout: 30, agents: { ...LANES.agents, documented: { type: "./meets.mjs" } } },
    "threads/.keep": "",
    // It makes no move until a second thread plays too.
    "meets.mjs": `import { readdirSync, writeFileSync } from "node:fs";
      import { threadId } from "node:worker_threads";
      export default { create() {
        writeFileSync("threads/" + threadId, "");
        while (readdirSync("threads").length < 3);
        return { choose: (view, rng) => rng.pick(view.legalMoves()) };
      } };`,
  });
  const { tables } = await project.answer("run c.json --workers 2", 0, SPAWNED);
  expect(tables.summary[0].games).toBe(8);
});

test("jobs so small that they share a task each keep their own rows", async () => {
  const sweep = { "rules.rounds": Array.from({ length: 8 }, (_, i) => i + 1), "rules.actionPoints": [1, 2, 3, 4, 5] };
  const project = new Project({ "c.json": { ...LANES, games: 2, sweep } });
  await project.ok("run c.json --out out");
  const rows = project.csv("out/games.csv");
  expect(rows.map(({ game }) => game)).toEqual(Array.from({ length: 80 }, (_, i) => i + 1));
  expect(new Set(rows.map(({ variant }) => variant)).size).toBe(40);
});
