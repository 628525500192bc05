import { statSync } from "node:fs";
import { Redis } from "ioredis";
import { describe, expect, test } from "vitest";
import { LANES, Project, until } from "../support/command.js";
import { freePort, REDIS, startRedis, stop } from "../support/redis.js";
import { THOROUGH } from "../support/tags.js";

describe.skipIf(!REDIS)("a Redis that restarts", () => {
  const project = new Project({ "c.json": { ...LANES, games: 20_000 } });

  test("is waited for while it loads its data", THOROUGH, async () => {
    const port = await freePort();
    const url = `redis://127.0.0.1:${port}`;
    const stored = ["--dir", project.path("."), "--rdbcompression", "no"];
    // It takes two seconds over these keys, and answers LOADING meanwhile.
    const slowly = ["--key-load-delay", "10000", "--loading-process-events-interval-bytes", "1024"];
    const first = await startRedis(port, ...stored);
    const redis = new Redis(url).on("error", () => undefined);
    for (let i = 0; i < 200; i++) await redis.set(`filler ${i}`, "x".repeat(1024));
    const worker = project.start(`worker --workers 1 --queue ${url}`);
    const run = project.start(`run c.json --out queued --queue ${url}`);
    await until(() => statSync(project.path("queued/.partial/games.csv"), { throwIfNoEntry: false })?.size > 5e4);
    await redis.save();
    await stop(first);
    const second = await startRedis(port, ...stored, ...slowly);

    expect(await run.done).toMatchObject({ status: 0 });
    expect(worker.output.stderr).toContain("is back");
    await project.ok("run c.json --out local");
    expect(project.results("queued")).toEqual(project.results("local"));
    redis.disconnect();
    await Promise.all([stop(worker), stop(second)]);
  });
});
