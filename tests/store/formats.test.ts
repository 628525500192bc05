import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatVersion, playVersion } from "../../src/core/version.js";
import { Project, ROOT } from "../support/command.js";

// Each folder was written by the release that brought its format, and must never be regenerated.
const FIXTURES = join(ROOT, "tests/fixtures/formats");

function copyOf(version) {
  const project = new Project();
  cpSync(join(FIXTURES, version), project.folder, { recursive: true });
  return project;
}

test("the current format has its fixtures", () => expect(readdirSync(FIXTURES)).toContain(`v${formatVersion}`));

describe.each(readdirSync(FIXTURES))("files of format %s", (version) => {
  const project = copyOf(version);
  const playsAlike = project.json("run/run.json").playVersion === playVersion;

  test("a run opens in report, compare and replay", async () => {
    await project.ok("report run");
    expect(project.read("run/report.html")).toContain("documented");
    expect(await project.answer("compare run run")).toMatchObject({ paired: true, realChanges: 0 });
    expect(await project.answer("replay run --game 3")).toEqual(
      await project.answer("replay run/records.jsonl --game 3"),
    );
  });

  test("a baseline is checked against", async () => {
    expect((await project.answer("gate config.json")).checks[0]).toMatchObject({ type: "baseline", verdict: "pass" });
  });

  test("a checkpoint resumes, or is refused for its playVersion alone", async () => {
    const resume = "run config.json --out unfinished --games 40 --set records=false --no-games-csv --resume";
    if (!playsAlike) return expect(await project.refuses(resume)).toContain("playVersion");
    await project.ok(resume);
    await project.ok(resume.replace("unfinished", "whole"));
    expect(project.results("unfinished")).toEqual(project.results("whole"));
  });
});

test.each([
  ["run/run.json", "report run"],
  ["run/result.json", "compare run run"],
  ["baseline.json", "gate config.json"],
  ["unfinished/.partial/intent.json", "run config.json --out unfinished --resume"],
])("a newer %s is refused", async (file, command) => {
  const project = copyOf("v1");
  project.write(file, { ...project.json(file), formatVersion: formatVersion + 1 });
  expect(await project.refuses(command)).toContain("needs a newer sparring");
});

test("a run of another playVersion replays only from a stored record", async () => {
  const project = copyOf("v1");
  const manifest = { ...project.json("run/run.json"), playVersion: 0 };
  project.write("run/run.json", manifest);
  expect((await project.ok("replay run --game 1")).stderr).toContain("the stored record");
  project.write("run/run.json", { ...manifest, files: ["result.json"] });
  expect(await project.refuses("replay run --game 1")).toContain("playVersion 0");
});
