import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { configJsonSchema } from "../../src/config/schema/for-editors.js";
import { Project, ROOT } from "../support/command.js";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");

test("results/examples is current (npm run regenerate)", async () => {
  const project = new Project();
  await project.ok(["run", join(ROOT, "configs/default.json"), "--no-games-csv", "--out", "o"]);
  expect(
    Object.fromEntries(
      readdirSync(join(ROOT, "results/examples")).map((file) => [file, read("results/examples", file)]),
    ),
  ).toEqual(project.results("o"));
});

test("configs/schema.json is current (npm run regenerate)", () => {
  expect(JSON.parse(read("configs/schema.json"))).toEqual(configJsonSchema());
});

test.each(readdirSync(join(ROOT, "configs")).filter((file) => file.endsWith(".json") && file !== "schema.json"))(
  "configs/%s loads without a warning",
  async (file) => {
    expect((await loadPlan(join(ROOT, "configs", file))).warnings).toEqual([]);
  },
);

test("the battle with abilities keeps its contract, and uses every column of its sheet", async () => {
  const { stdout, stderr } = await new Project().ok(["check", join(ROOT, "configs/abilities.json")]);
  expect(stdout + stderr).toContain("abilities.ts: no fault");
  expect(stdout + stderr).not.toContain("Left out");
});
