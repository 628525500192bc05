import { describe, expect, test } from "vitest";
import { exploit, improve, levels, tune } from "../../src/library.js";
import { ask, LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const WITH_LUCK =
  "name,hp,attack,fire,water,plant,luck\nfire,4,2,1,0.5,2,1\nwater,4,2,2,1,0.5,7\nplant,4,2,0.5,2,1,3\n";

describe("a search's commands", () => {
  test.each([
    ["exploit", "--agent greedy --budget 800"],
    ["levels", "--agent greedy --wins 80,60 --budget 400"],
    ["improve", "--agent documented --against greedy --no-tricks --budget 2000"],
    ["balance", "--fix --lock fire --strong 70 --agent greedy --budget 1200"],
  ])("of %s keep its flags in the note on left-out columns", async (command, flags) => {
    const { answers } = await new Project({ "u.csv": WITH_LUCK }).answer(`${command} u.csv ${flags}`);
    const { next } = answers.find(({ kind }) => kind === "left-out-columns");
    expect(next.join(" ")).toBe(`${command} u.csv ${flags} --ignore *`);
  });

  test("replace the budget", async () => {
    const { answers } = await new Project().answer("exploit --agent greedy --budget 800");
    expect(answers[0].next).toEqual(["exploit", "--agent", "greedy", "--budget", "3200"]);
  });

  test("cure a doubt that no budget would", async () => {
    const project = new Project({
      "first.mjs": "export default { create: () => ({ choose: (state) => state.legalMoves()[0] }) };",
      "c.json": {
        game: "mill",
        agents: { a: { type: "./first.mjs" } },
        tune: {
          parameters: { "agents.a.mistakeRate": [0, 1e-9] },
          targets: [{ agent: "a", opponent: "a", column: "draw_rate", value: 0.5 }],
          budget: 1000,
        },
      },
    });
    const { answers } = await project.answer("tune c.json");
    expect(answers[0].next).toEqual(["tune", "c.json", "--set", "randomOpening=1"]);
  });

  test("clear the reservation on a fair table", THOROUGH, async () => {
    const project = new Project({ "u.csv": WITH_LUCK });
    const command = "balance u.csv --fix --agent greedy --budget 110000";
    const [first] = (await project.answer(command)).answers;
    expect(first.kind).toBe("already-fair");
    expect(first.next.join(" ")).toBe(`${command} --ignore *`);
  });
});

test.each([
  ["exploit", () => exploit(LANES, { budget: 800 })],
  ["levels", () => levels(LANES, { wins: [80], budget: 400 })],
  ["improve", () => improve(LANES, { against: ["greedy"], tricks: false, budget: 6000 })],
  [
    "tune",
    () =>
      tune({
        ...LANES,
        tune: {
          agent: "documented",
          against: ["greedy"],
          budget: 600,
          parameters: { "agents.documented.noise": [0, 1] },
        },
      }),
  ],
])("without a folder, the advice of %s names no file", async (_, search) => {
  const { answers } = await search();
  expect(answers.map(({ advice }) => advice).join(" ")).not.toMatch(/\.(json|csv)/);
});

test.each([
  [99, "mistake rate"],
  [1, "action points"],
])("a level where the player wins %i in 100 says “%s”", async (wins, words) => {
  const { answers } = await ask(`levels --wins ${wins} --budget 2000`, LANES);
  expect(answers[1].headline).toContain(words);
});
