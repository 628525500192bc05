import { expect, test } from "vitest";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const circle = (fire, water = "4,2") =>
  `name,hp,attack,fire,water,plant\nfire,${fire},1,0.5,2\nwater,${water},2,1,0.5\nplant,4,2,0.5,2,1\n`;
const fixOf = (project, flags) => project.answer(`balance u.csv --fix --agent greedy --out o ${flags}`);

test.each([
  ["beats even its counter", circle("14,7"), 1],
  ["loses even to its prey", circle("4,2", "1,0.25"), 2],
])("--fix mends a type that %s", THOROUGH, async (_, sheet, seed) => {
  const { outcome, tables } = await fixOf(new Project({ "u.csv": sheet }), `--budget 110000 --seed ${seed}`);
  expect(outcome).toBe("fixed");
  const wins = tables.duels.filter(({ result }) => result === "wins").map(({ unit, enemy }) => `${unit}>${enemy}`);
  expect(wins).toEqual(["fire>plant", "water>fire", "plant>water"]);
});

test("where --fix finds no fair table, it names its changes and calls them no fix", THOROUGH, async () => {
  const project = new Project({ "u.csv": circle("14,7") });
  const { outcome, answers, tables } = await fixOf(
    project,
    "--budget 30000 --report --lock attack against water plant",
  );
  expect(outcome).toBe("not fixed");
  expect(answers[0].advice).toContain(`The nearest table changes fire's hp from 14 to ${tables.fixes[0].new}.`);
  expect(project.read("o/report.html")).not.toContain("The fix");
});
