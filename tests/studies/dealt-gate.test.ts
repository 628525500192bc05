// The gate's balance check, on tables whose types are dealt.
import { beforeAll, describe, expect, test } from "vitest";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const sheet = (header, ...rows) => [`name,hp,attack,${header}`, ...rows].join("\n");
const EVEN = ["Wolf,19,4,4", "Fox,19,4,4", "Hound,19,4,4"];
const TIERS = ["a,10,3,1", "b,15,2,1", "c,16,4,2", "d,21,3,2", "e,22,5,3", "f,28,4,3", "g,28,6,4", "h,34,5,4"];
const FILES = {
  "fair.csv": sheet("cost", ...EVEN, "Lynx,19,4,4"),
  "dear.csv": sheet("cost", ...EVEN, "Bauble,19,4,12"),
  "cheap.csv": sheet("cost", ...EVEN, "Bargain,19,4,1"),
  "ability.csv": sheet("cost,text", ...EVEN.map((row) => `${row},`), "Bauble,19,4,12,Flying"),
  "tiers.csv": sheet("tier", ...TIERS),
  "off-tier.csv": sheet("tier", ...TIERS, "imp,10,3,4"),
  "no-tier.csv": sheet("tier", ...TIERS, "stray,20,4,"),
};
const project = new Project(FILES);
const gate = (words, status) => project.answer(`gate ${words} --workers 1`, status);

function configOf(units, limits) {
  const checks = [{ type: "balance", agent: "greedy", ...limits }];
  const config = { game: "lanes", rules: { units }, agents: { greedy: { type: "greedy" } } };
  return new Project({ ...FILES, "c.json": { ...config, gate: { maxGames: 2, checks } } });
}

describe("a type that is far too dear", () => {
  let result;
  beforeAll(async () => {
    result = await gate("dear.csv --out dear --junit dear.xml --markdown dear.md", 1);
  });

  test("is named beside its limit", () => {
    expect(result.answers[0].headline).toMatch(
      /^Failed: Bauble .* 0\.\d+ times its cost of 12, and the limit is 0\.67/,
    );
  });

  test("fails long before the games run out", () => expect(result.checks[0].games).toBeLessThan(10_000));

  test("has its ratio and limits in checks.csv", () => {
    const expected = {
      unit: "Bauble",
      figure: "cost_ratio",
      min: 0.67,
      max: 1.5,
      estimate: expect.closeTo(1 / 3, 0.5),
    };
    expect(project.csv("dear/checks.csv")[0]).toMatchObject(expected);
  });

  test("has a path that ends with the whole interval below the limit", () => {
    const { value_high, lower_bound } = project.csv("dear/path.csv").at(-1);
    expect(value_high).toBeLessThan(lower_bound);
  });

  test.each(["dear.xml", "dear.md"])("has its limit in %s", (file) => {
    expect(project.read(file)).toMatch(/the limit is 0\\?\.67/);
  });

  test("is drawn as too weak, with its limits", async () => {
    await project.ok("report dear");
    expect(project.read("dear/report.html")).toMatch(/Bauble is too weak[^]*limit: from 0\.67 to 1\.5/);
  });

  test("passes under a limit that allows it", async () => {
    expect((await gate("dear.csv --set gate.checks.0.uselessRatio=0.05", 0)).verdict).toBe("pass");
  });

  test("keeps the check undecided if it has an ability that wasn't played", async () => {
    expect((await gate("ability.csv", 3)).checks[0].doubt).toContain("no rule uses text");
  });

  test("fails once that ability is ignored", async () => {
    expect((await gate("ability.csv --ignore text", 1)).answers[0].headline).toContain("Bauble");
  });
});

test("a type that is far too cheap fails", async () => {
  expect((await gate("cheap.csv", 1)).checks[0].summary).toContain("Bargain is dominant");
});

test("the advice of an undecided check decides it", async () => {
  const { answers } = await gate("fair.csv --set gate.maxGames=120", 3);
  expect((await project.run(answers[0].next)).status).toBe(0);
});

describe("in a table of tiers", () => {
  test("types that fit them pass", async () => expect((await gate("tiers.csv", 0)).verdict).toBe("pass"));

  test("a type that is a whole tier off fails", THOROUGH, async () => {
    expect((await gate("off-tier.csv", 1)).answers[0].headline).toMatch(/imp is [\d.]+ tiers too weak for tier 4/);
  });

  test("a type without one keeps the check from passing", async () => {
    expect((await gate("no-tier.csv", 3)).checks[0].doubt).toBe("there is no tier to hold stray to");
  });
});

describe("limits", () => {
  test.each([
    ["fair.csv", { dominant: 100 }, /c\.json:\d+.*gate\.checks\.0\.dominant: .*use "dominantRatio"/],
    ["fair.csv", { useless: 0.45 }, /gate\.checks\.0\.useless: .*use "uselessRatio"/],
    ["tiers.csv", { dominantRatio: 2 }, /gate\.checks\.0\.dominantRatio: .*a whole tier/],
    [undefined, { dominantWorth: 0.3 }, /gate\.checks\.0\.dominantWorth: .*use "dominant"/],
  ])("of the wrong kind are refused: %s with %j", async (units, limits, message) => {
    expect(await configOf(units, limits).refuses("gate c.json")).toMatch(message);
  });

  test("are taken as sparring itself fills them in, and no new key is filled in", async () => {
    const own = configOf("fair.csv");
    await own.ok("run c.json --games 2 --out o");
    const [check] = own.json("o/run.json").config.gate.checks;
    expect(check).toEqual({ type: "balance", agent: "greedy", useless: 0.45, dominant: 150, alpha: 0.05 });
    expect((await configOf("fair.csv", check).run("gate c.json")).status).toBe(3);
  });
});
