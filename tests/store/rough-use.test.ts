import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { readStored } from "../../src/store/read-result.js";
import { LANES, plugin, Project, until } from "../support/command.js";
import { expectResumed } from "../support/resuming.js";
import { THOROUGH } from "../support/tags.js";

const CONFIG = { ...LANES, games: 6000 };
const project = new Project({ "c.json": CONFIG });
const expectWhole = (out) => expect(project.results(out)).toEqual(project.results("whole"));
/** Runs through the library, and does something once some games are in. */
function disturbed(out, disturb, options = {}) {
  let isDone = false;
  const onProgress = ({ played }) => void (played > 500 && !isDone && ((isDone = true), disturb()));
  return run(project.path("c.json"), { out: project.path(out), workers: 1, onProgress, ...options });
}

beforeAll(async () => {
  await project.ok("run c.json --out whole");
  const stop = new AbortController();
  await disturbed("half", () => stop.abort(), { signal: stop.signal }).catch(() => undefined);
});

const copyOfHalf = (out) => cpSync(project.path("half"), project.path(out), { recursive: true });

test("a file that another program holds for a while only delays the run", THOROUGH, async () => {
  copyOfHalf("held");
  cpSync(project.path("whole"), project.path("held"), { recursive: true });
  for (const file of ["checkpoint.json", "run.json"]) project.write(`${file}.held`, "");
  const running = project.ok("run c.json --out held --resume");
  await until(() => project.has("held/.partial/run.json"));
  setTimeout(() => rmSync(project.path("run.json.held")), 200);
  await running;
  rmSync(project.path("checkpoint.json.held"));
  expectWhole("held");
  await project.ok("run c.json --out held --games 2");
});

test.each(["", "/.partial/games.csv"])(
  "deleting the folder%s in mid-run is said, and it can be used again",
  async (part) => {
    const disturb = () => rmSync(project.path(`gone${part}`), { recursive: true });
    await expect(disturbed("gone", disturb, { seed: 3 })).rejects.toMatchObject({
      name: "RunError",
      message: expect.stringMatching(/^(?!.*--resume).*was deleted or moved/s),
    });
    expect(project.has("gone/run.json")).toBe(false);
    await project.ok("run c.json --out gone --restart --games 2");
    rmSync(project.path("gone"), { recursive: true });
  },
);

test.each([
  ["checkpoint.json", /"pairs":\[(\d)/, (_, digit) => `"pairs":[${(digit % 8) + 1}`],
  ["games.csv", ",loss,0,", ",draw,1,"],
])("a change in the staged %s is refused", async (file, old, now) => {
  copyOfHalf(file);
  project.write(`${file}/.partial/${file}`, project.read(`${file}/.partial/${file}`).replace(old, now));
  expect(await project.refuses(`run c.json --out ${file} --resume`)).toContain(`${file} has been changed`);
});

describe("--resume", () => {
  test("doesn't mind a report or a workbook that is asked for now", async () => {
    copyOfHalf("more");
    await expectResumed(project, "run c.json --report --xlsx", "more");
    expect(readdirSync(project.path("more"))).toEqual(expect.arrayContaining(["report.html", "results.xlsx"]));
    expectWhole("more");
  });

  test("tells a finished result again, and leaves the run before it where it is", async () => {
    await project.ok("run c.json --out twice --games 20 --seed 2");
    const { stdout } = await project.ok("run c.json --out twice --games 20");
    const manifests = () => ["twice", "twice/previous"].map((folder) => project.json(`${folder}/run.json`).timings);
    const before = manifests();
    expect((await project.ok("run c.json --out twice --games 20 --resume --report --xlsx")).stdout).toBe(stdout);
    expect(await project.answer("run c.json --out twice --games 20 --resume")).toEqual(
      await project.answer("run c.json --games 20"),
    );
    expect(manifests()).toEqual(before);
    expect(readdirSync(project.path("twice"))).toEqual(expect.arrayContaining(["report.html", "results.xlsx"]));
    expect((await project.answer("run c.json --out twice --games 30 --resume")).tables.summary[0].games).toBe(30);
  });

  test("keeps a failed gate failed", async () => {
    const checks = [{ type: "range", agent: "documented", opponent: "greedy", column: "score", min: 0.9 }];
    project.write("g.json", { ...LANES, gate: { checks } });
    await project.exits(1, "gate g.json");
    expect((await project.exits(1, "gate g.json --resume --junit j.xml")).stderr).toContain("stored result");
    expect(project.read("j.xml")).toContain('failures="1"');
  });
});

test("a result is read without the rows that its reader has no use for", async () => {
  const all = await readStored(project.path("whole"), () => Infinity);
  const few = await readStored(project.path("whole"), () => 2);
  expect(few.result.tables.map(({ rows, moreRows = 0 }) => [rows, rows.length + moreRows])).toEqual(
    all.result.tables.map(({ rows }) => [rows.slice(0, 2), rows.length]),
  );
  expect({ ...few.result, tables: [] }).toEqual({ ...all.result, tables: [] });
});

test("merge expands a * itself, and never writes over a shard under another of its names", async () => {
  for (const i of [1, 2]) await project.ok(`run c.json --games 20 --shard ${i}/2 --out shards/${i}`);
  await project.ok("merge shards/* --out joined");
  symlinkSync(project.path("shards/1"), project.path("link"));
  expect(await project.refuses("merge shards/* --out link")).toContain("is one of the shards");
});

test("reasons that differ from game to game are capped, alike at any number of workers", THOROUGH, async () => {
  project.write("r.json", {
    game: plugin("coin.mjs"),
    rules: { tells: true },
    agents: { a: { type: "random" } },
    games: 5000,
  });
  const one = await project.answer("run r.json --workers 1");
  const two = await project.answer("run r.json --workers 2");
  expect(one).toEqual(two);
  expect(new Set(one.tables.endings.map(({ reason }) => reason)).size).toBe(1001);
  expect(one.tables.endings.reduce((sum, { games }) => sum + games, 0)).toBe(5000);
  expect(one.warnings.join()).toContain("1,000 different reasons");
});
