// A table with costs, decks, elements and dice gives the same bytes however its games are spread.
import { rmSync } from "node:fs";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { EVERYTHING } from "../games/lanes/tables.js";
import { LANES, Project, until } from "../support/command.js";
import { freePort, REDIS, startRedis, stop } from "../support/redis.js";
import { expectResumed } from "../support/resuming.js";
import { THOROUGH } from "../support/tags.js";

const project = new Project({ "c.json": { ...LANES, rules: EVERYTHING, games: 300, records: true } });

test("in shards", THOROUGH, async () => {
  await project.ok("run c.json --out unsharded --workers 1");
  for (const i of [1, 2]) await project.ok(`run c.json --shard ${i}/2 --out s${i}`);
  await project.ok("merge s2 s1 --out merged");
  expect(project.results("merged")).toEqual(project.results("unsharded"));
});

describe.each([
  ["run", "run c.json"],
  ["balance", "balance c.json --games 4 --budget 3000"],
  ["fix", "balance c.json --games 4 --fix --budget 4000 --agent greedy"],
])("%s", (name, command) => {
  // A search names its folder in its findings, so all ways use the same one in turn.
  const out = `${name}-out`;
  let whole;
  beforeAll(async () => {
    await project.ok(`${command} --out ${out} --workers 1`);
    whole = project.results(out);
  });
  beforeEach(() => rmSync(project.path(out), { recursive: true }));

  test("killed, and resumed on other workers", THOROUGH, async () => {
    const { child, done } = project.start(`${command} --out ${out} --workers 1`, {
      env: { SPARRING_CHECKPOINT_SECONDS: "0.02" },
    });
    await until(
      () =>
        project.has(`${out}/.partial/checkpoint.json`) &&
        project.read(`${out}/.partial/checkpoint.json`).includes(name === "run" ? "" : '"deals"'),
    );
    child.kill("SIGKILL");
    await done;
    await expectResumed(project, `${command} --workers 2`, out);
    expect(project.results(out)).toEqual(whole);
  });

  test.skipIf(!REDIS)("through a queue", THOROUGH, async () => {
    const port = await freePort();
    const url = `redis://127.0.0.1:${port}`;
    const server = await startRedis(port);
    const worker = project.start(`worker --workers 1 --queue ${url}`);
    try {
      expect(await project.start(`${command} --out ${out} --queue ${url}`).done).toMatchObject({ status: 0 });
      expect(project.results(out)).toEqual(whole);
    } finally {
      await stop(worker);
      await stop(server);
    }
  });
});
