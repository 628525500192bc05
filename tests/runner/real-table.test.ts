// A table with costs, decks, elements and dice gives the same bytes however its games are spread.
import { beforeAll, expect, test } from "vitest";
import { EVERYTHING } from "../games/lanes/tables.js";
import { LANES, Project, until } from "../support/command.js";
import { freePort, REDIS, startRedis, stop } from "../support/redis.js";
import { expectResumed } from "../support/resuming.js";
import { THOROUGH } from "../support/tags.js";

const project = new Project({ "c.json": { ...LANES, rules: EVERYTHING, games: 300, records: true } });
const expectWhole = (out) => expect(project.results(out)).toEqual(project.results("whole"));

beforeAll(() => project.ok("run c.json --out whole --workers 1"));

test("in shards", THOROUGH, async () => {
  for (const i of [1, 2]) await project.ok(`run c.json --shard ${i}/2 --out s${i}`);
  await project.ok("merge s2 s1 --out merged");
  expectWhole("merged");
});

test("killed, and resumed on other workers", THOROUGH, async () => {
  const { child, done } = project.start("run c.json --out killed --workers 1", {
    env: { SPARRING_CHECKPOINT_SECONDS: "0.02" },
  });
  await until(() => project.has("killed/.partial/checkpoint.json"));
  child.kill("SIGKILL");
  await done;
  await expectResumed(project, "run c.json --workers 2", "killed");
  expectWhole("killed");
});

test.skipIf(!REDIS)("through a queue", THOROUGH, async () => {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const server = await startRedis(port);
  const worker = project.start(`worker --workers 1 --queue ${url}`);
  try {
    expect(await project.start(`run c.json --out queued --queue ${url}`).done).toMatchObject({ status: 0 });
    expectWhole("queued");
  } finally {
    await stop(worker);
    await stop(server);
  }
});
