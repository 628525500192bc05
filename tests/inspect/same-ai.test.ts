import { describe, expect, test } from "vitest";
import { Project } from "../support/command.js";

const EXPORT = "export c.json --agent ai --out o";

/** A battle that the larger side wins while `condition` holds, and else the smaller one. */
const battleOf = (condition, top = "") => `import { defineBattle, z } from "sparring";
  const Wins = z.enum(["more", "fewer"]);
  const Options = z.object({ wins: Wins.default("more") });
  ${top}
  export default defineBattle({
    options: Options,
    fight(sides, { options }) {
      const [a, b] = sides.map((side) => side.length);
      if (a === b) return null;
      const winner = b === 0 ? 0 : a === 0 ? 1 : a > b === (${condition}) ? 0 : 1;
      for (const unit of sides[1 - winner]) unit.hp = 0;
      return winner;
    },
  });`;

const projectOf = (battle) =>
  new Project({
    "battle.mjs": battle,
    "c.json": { game: "lanes", rules: { battle: "./battle.mjs", rounds: 5 }, agents: { ai: { type: "documented" } } },
  });

describe("a battle's module", () => {
  test.each([
    ["in a fight", "options.wins === Wins.enum.more", ""],
    ["as it loads", "options.wins === MORE", "const MORE = Wins.options[0];"],
    [
      "through a function",
      "isMore(options)",
      'function isMore(given) { return Options.parse(given).wins === "more"; }',
    ],
    ["in a case that no game meets", "a < 99 || Wins.enum.more", ""],
  ])("that uses zod %s gets it in ai.js, with its licence", async (_, condition, top) => {
    const project = projectOf(battleOf(condition, top));
    await project.ok(EXPORT);
    expect(project.read("o/ai.js").match(/^zod \S+ \(MIT\)$/gm)).toHaveLength(1);
  });

  test("that only declares its options with zod leaves it out", async () => {
    const project = projectOf(battleOf('options.wins === "more"'));
    await project.ok(EXPORT);
    expect(project.read("o/ai.js").match(/^zod \S+ \(MIT\)$/gm)).toBeNull();
  });
});

describe("export refuses an ai.js", () => {
  test.each([
    ["that plays otherwise", 'typeof process === "object"', "", /would not be the AI that you tested: in round \d/],
    ["that fails in a turn", "process.pid > 0", "", /would fail .*process is not defined/],
    ["that can't load", "IS_MORE", "const IS_MORE = process.pid > 0;", /would fail as it loads/],
  ])("%s, and writes nothing", async (_, condition, top, reason) => {
    const project = projectOf(battleOf(condition, top));
    expect(await project.refuses(EXPORT)).toMatch(reason);
    expect(project.has("o/ai.js")).toBe(false);
  });
});
