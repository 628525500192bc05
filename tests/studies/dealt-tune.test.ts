// Balance targets on tables whose types are dealt.
import { describe, expect, test } from "vitest";
import { Aim } from "../../src/stats/optimiser/space.js";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const sheet = (header, ...rows) => [`name,hp,attack,${header}`, ...rows].join("\n");
const EVEN = ["Wolf,19,4,4", "Fox,19,4,4", "Hound,19,4,4"];
const PRICED = sheet("cost", ...EVEN, "Odd,19,4,1");
const TIERED = sheet("tier", "a,10,3,1", "b,16,4,2", "c,22,5,3", "d,28,6,4", "Odd,5,4,2");
const PLAIN = "name,hp,attack\nWolf,19,4\nOdd,19,4";
const COST = { "rules.units.Odd.cost": { min: 1, max: 9, step: 1 } };
const HP = { "rules.units.Odd.hp": { min: 2, max: 60, step: 1 } };

function tuning(units, parameters, budget, target = {}) {
  const tune = { parameters, budget, targets: [{ balance: "units", agent: "greedy", ...target }] };
  const config = { game: "lanes", rules: { units: "u.csv" }, agents: { greedy: { type: "greedy" } }, tune };
  return new Project({ "u.csv": units, "c.json": config });
}

async function oddIn(project) {
  await project.ok("tune c.json --workers 1 --out o");
  return project.csv("o/validation.csv").find(({ agent }) => agent === "unit:Odd");
}

describe.each([
  ["cost", PRICED, COST],
  ["hp", sheet("cost", ...EVEN, "Odd,60,4,4"), HP],
])("tuning a type's %s", (_, units, parameters) => {
  test("finds a value that balance calls fair on another seed", THOROUGH, async () => {
    const project = tuning(units, parameters, 8000);
    expect((await oddIn(project)).verdict).toBe("met");
    await project.ok("balance o/tuned.json --seed 77 --budget 3000 --games 20 --workers 1 --out b");
    expect(project.csv("b/worth.csv").find(({ unit }) => unit === "Odd").verdict).toBe("fair");
  });
});

test("a type is fitted to its tier", THOROUGH, async () => {
  expect(await oddIn(tuning(TIERED, HP, 8000))).toMatchObject({ column: "tiers_off", verdict: "met", min: -1, max: 1 });
});

describe("a type that stays twice too dear", () => {
  const dear = { "rules.units.Odd.cost": [8, 9] };

  test("misses its target, and the report shows the limits", async () => {
    const project = tuning(PRICED, dear, 3000);
    expect(await oddIn(project)).toMatchObject({ column: "cost_ratio", verdict: "missed", min: 0.83, max: 1.2 });
    await project.ok("report o");
    expect(project.read("o/report.html")).toMatch(/Odd, for greedy[^]*near enough between these/);
  });

  test("meets a tolerance that allows it", async () => {
    expect(await oddIn(tuning(PRICED, dear, 3000, { toleranceRatio: 4 }))).toMatchObject({ verdict: "met", min: 0.25 });
  });

  test("gets no verdict if it has an ability that wasn't played", async () => {
    const units = sheet("cost,text", ...EVEN.map((row) => `${row},`), "Odd,19,4,1,Flying");
    const { answers } = await tuning(units, dear, 2000).answer("tune c.json --workers 1");
    expect(answers.map(({ headline }) => headline).join()).toContain("No verdict on Odd: no rule uses text");
  });
});

test.each([
  ["costs", PRICED, { tolerance: 30 }, /c\.json:\d+.*tune\.targets\.0\.tolerance: .*use "toleranceRatio"/],
  ["tiers", TIERED, { toleranceRatio: 2 }, /tune\.targets\.0\.toleranceRatio: .*a whole tier/],
  ["neither", PLAIN, { toleranceRatio: 2 }, /tune\.targets\.0\.toleranceRatio: .*use "tolerance"/],
])("a tolerance of the wrong kind is refused in a table with %s", async (_, units, target, message) => {
  expect(await tuning(units, HP, 2000, target).refuses("tune c.json")).toMatch(message);
});

test("parameters that would give a table its first costs are refused", async () => {
  const project = tuning(PLAIN, { "rules.units.*.cost": [1, 2] }, 2000);
  expect(await project.refuses("tune c.json")).toMatch(/tune\.parameters: .*how those are judged/);
});

test("a ceiling counts only what lies above it", () => {
  const aim = new Aim([{ point: [], group: 0, games: 1, values: [0], variances: [1] }], [[{ atMost: 1 }]]);
  expect([-5, 1, 3].map((value) => Math.abs(aim.utility([value])))).toEqual([0, 0, 2]);
});
