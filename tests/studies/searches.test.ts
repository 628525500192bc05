import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { SheetFile } from "../../src/config/write/sheet-file.js";
import { lanes } from "../../src/games/lanes/game.js";
import { ask, LANES, plugin, Project, ROOT, until } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const ALL_RESULTS = /\.csv$|\.md$|^(tricks|improved|levels|fixed)\.json$/;

describe("exploit", () => {
  test("finds a trick against the documented AI, which holds in a run of tricks.json", async () => {
    const project = new Project({ "c.json": LANES });
    const { tables, games, answers } = await project.answer("exploit c.json --budget 30000 --out o --report");
    const [simple] = tables.tricks;
    expect(simple.moves).toBe(8);
    expect(simple.score_low > 0.55).toBe(true);
    expect(games <= 30_000).toBe(true);
    expect(Object.values(answers[1]).join(" ")).toMatch(/loses most points in round \d, in lane . and in/);
    expect((await project.answer("run o/tricks.json --games 1500")).tables.summary[0].score).toBeCloseTo(
      simple.score,
      1,
    );
  });

  test(
    "finds a certain line against a predictable agent in its own seat, and nothing against a strong one",
    THOROUGH,
    async () => {
      const mill = {
        game: "mill",
        rules: { stones: 5 },
        swapSeats: false,
        agents: { ai: { type: plugin("first-move.js") } },
      };
      const found = await ask("exploit --budget 2000", mill);
      expect(found.answers[0].headline).toEqual(expect.stringContaining("beats ai every time"));
      expect(found.warnings).toEqual([]);
      const strong = await ask("exploit --budget 400", {
        game: "mill",
        agents: { ai: { type: "alphabeta", depth: 2 } },
      });
      expect(strong.found).toBe(false);
      expect(strong.answers[0].headline).toEqual(expect.stringContaining("Nothing found"));
    },
  );
});

test("improve makes a stronger agent, and leaves alone what it is told to", THOROUGH, async () => {
  const documented = { type: "documented", weights: { bonus: 0, block: 0, counter: 0 } };
  const project = new Project({ "c.json": { ...LANES, agents: { ...LANES.agents, documented } } });
  const { outcome, improved, tables } = await project.answer(
    "improve c.json --no-tricks --against greedy --keep opening defend-one --budget 36000 --out o --report",
  );
  const [start] = Object.values(project.json("o/run.json").config.agents);
  expect(outcome).toBe("gain");
  expect(improved.opening).toEqual(start.opening);
  expect(improved.procedures["defend-one"]).toEqual(start.procedures["defend-one"]);
  expect(tables.validation.map(({ opponent }) => opponent)).toEqual([
    "greedy",
    "built-in random",
    "the best trick against the start",
    "the best trick against the result",
  ]);
  expect(project.read("o/strategy.md")).toContain(`## What changed\n\n1. ${tables.edits[0].change.slice(0, 3)}`);
  expect((await project.answer("run o/improved.json --games 1500")).tables.summary[0].score).toBeGreaterThan(0.4);
  expect(await project.refuses("improve c.json --keep openin")).toContain('did you mean "opening"');
  expect(await project.refuses("improve c.json --agent greedy")).toContain("works on the documented AI");
});

test.each(["claims --against greedy", "improve --keep opening", "levels --wins 80", "balance --fix --lock fire"])(
  "%s doesn't take the config for one more of its list",
  async (command) => {
    expect(await new Project({ "c.json": LANES }).refuses(`${command} c.json`)).toContain("put it before this flag");
  },
);

test("levels come near their targets, and one that can't says so", async () => {
  const project = new Project({ "c.json": { ...LANES, agents: { hard: { type: "documented" } } } });
  const { tables, levels } = await project.answer("levels c.json --wins 70,45,2 --budget 30000 --out o --report");
  expect(tables.levels.map(({ player_win_rate }) => player_win_rate).slice(0, 2)).toEqual(
    [0.7, 0.45].map((rate) => expect.closeTo(rate, 1)),
  );
  expect(tables.levels[2].verdict).toBe("out of reach");
  expect(levels.normal).toEqual({ like: "hard-original", noise: expect.any(Number) });
  expect((await project.answer("run o/levels.json --games 1000")).tables.summary[0]).toMatchObject({
    opponent: "easy",
    win_rate: expect.closeTo(0.7, 1),
  });
});

describe("balance --fix", () => {
  const sheet = (hp) =>
    Buffer.from(
      `Einheiten\r\n\r\nEinheit;LP;Angriff;Feuer;Wasser;Bär;Notiz\r\nFeuer;${hp};2;;0,5;2;"heiß; sehr"\r\nWasser;4;2;2;;0,5\r\nBär;4;2;0,5;2\r\n`,
      "latin1",
    );

  test("changes one cell of the user's own file, and no other byte", async () => {
    const project = new Project({ "u.csv": sheet(7) });
    const { outcome, tables } = await project.answer(
      "balance u.csv --fix --agent greedy --budget 110000 --out o --report",
    );
    expect([outcome, tables.fixes]).toMatchObject(["fixed", [{ unit: "Feuer", stat: "hp", old: 7 }]]);
    expect(readFileSync(project.path("o/fixed-units.csv"))).toEqual(sheet(tables.fixes[0].new));
    expect((await project.ok("check o/fixed.json")).stdout).toContain(`"hp": ${tables.fixes[0].new}`);
  });

  test("says what stands in the way", async () => {
    const project = new Project({ "u.csv": sheet(7) });
    const { outcome, answers } = await project.answer(
      "balance u.csv --fix --agent greedy --lock Feuer Wasser Bär --budget 6000",
    );
    expect(outcome).toBe("not fixed");
    expect(answers[0].advice).toEqual(expect.stringContaining("The locks on"));
    expect(await project.refuses("balance u.csv --fix --lock Feur")).toContain('did you mean "Feuer"');
  });

  test.each(["latin1", "utf16le", "utf8"])("fills cells that a short line of a file in %s lacks", async (encoding) => {
    const text = `${encoding === "latin1" ? "" : "\uFEFF"}${sheet(4).toString("latin1")}`;
    const project = new Project({ "u.csv": Buffer.from(text, encoding) });
    const file = await SheetFile.open("u.csv", project.folder, lanes, "units");
    const { bytes: edited } = await file.edited(
      [{ path: ["Bär", "against", "Bär"], value: 1.125 }],
      await loadPlan(LANES),
    );
    expect(edited.toString(encoding)).toBe(text.replace(/2\r\n$/, "2;1,1250\r\n"));
  });

  test("keeps the other sheets of a workbook", async () => {
    const file = await SheetFile.open("hidden-sheet.xlsx", `${ROOT}/tests/fixtures/workbooks`, lanes, "units");
    const [before, after] = [
      file.bytes,
      (await file.edited([{ path: ["fire", "hp"], value: 4.5 }], await loadPlan(LANES))).bytes,
    ].map((bytes) => unzipSync(bytes));
    expect(
      Object.keys(before).filter((name) => /worksheets/.test(name) && String(before[name]) !== String(after[name])),
    ).toHaveLength(1);
  });
});

test("tune takes a * in a path, and says which counters its values turn over", async () => {
  const parameters = { "rules.units.*.hp": [4, 5], "rules.units.fire.hp": [40, 41] };
  const targets = [{ agent: "documented", opponent: "greedy", column: "score", value: 0.5 }];
  const { values, answers } = await ask("tune", { ...LANES, tune: { parameters, targets, budget: 600 } });
  expect(Object.keys(values).sort()).toEqual(["fire", "plant", "water"].map((unit) => `rules.units.${unit}.hp`));
  expect(answers[1].evidence).toContain("fire now beats water");
});

test.each([
  "exploit --budget 2000",
  "improve --budget 5000",
  "levels --budget 3000",
  "balance --fix --agent greedy --budget 2400 --set rules.units.fire.hp=7",
])("%s gives the same bytes when it is killed and resumed on other workers", THOROUGH, async (command) => {
  const project = new Project({ "c.json": LANES });
  const line = command.replace(" ", " c.json ");
  await project.ok(`${line} --out whole`);
  const { child, done } = project.start(`${line} --out o --workers 1`, {
    env: { SPARRING_CHECKPOINT_SECONDS: "0.02" },
  });
  await until(() => project.has("o/.partial/checkpoint.json"));
  child.kill("SIGKILL");
  await done;
  await project.ok(`${line} --out o --resume --workers 2`);
  expect(project.results("o", ALL_RESULTS)).toEqual(project.results("whole", ALL_RESULTS));
});
