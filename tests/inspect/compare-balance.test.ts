import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Stream } from "../../src/contract/rng.js";
import { intervalCells, rowsOf, tableOf } from "../../src/contract/table.js";
import { compareBalances } from "../../src/inspect/compare/balance/conclusion.js";
import { judgePairs } from "../../src/inspect/compare/balance/shifts.js";
import { balancesIn, subjectsOf } from "../../src/inspect/compare/balance/subjects.js";
import { USUAL_LIMITS } from "../../src/studies/worth/verdicts.js";
import { LANES, Project, ROOT } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const around = (value, error) => ({ value, low: value - 1.96 * error, high: value + 1.96 * error });

/** A stored balance of dealt types, with figures of our choosing. */
function stored(types, { judge = "greedy", limits = {}, answers = [] } = {}) {
  const worth = types.map(({ cost = 10, fair = 10, error = 0.2, adds = 0, verdict = "fair", sure = "no" }, i) => ({
    variant: "default",
    unit: `u${i}`,
    cost,
    ...intervalCells("fair_cost", around(fair, error)),
    ...intervalCells("worth", around(adds, 0.01)),
    verdict,
    sure,
  }));
  const tables = [tableOf("worth", worth), tableOf("seats", [{ variant: "default", agent: judge, verdict: "fair" }])];
  const details = { judges: [judge], worthLimits: { ...USUAL_LIMITS, ...limits } };
  return {
    folder: "o",
    result: {
      tables,
      details,
      answers,
      variants: [{ name: "default" }],
      config: { agents: {} },
      game: { name: "made up" },
    },
  };
}

const compared = (old, now, options) => compareBalances(stored(old), stored(now, options), []);
const changeOf = (old, now, options) => rowsOf(compared([old], [now], options).tables[1])[0].change;

describe("the judgement", () => {
  const rng = new Stream();
  const normal = () => Math.sqrt(-2 * Math.log(1 - rng.next())) * Math.cos(2 * Math.PI * rng.next());
  const noisy = () => Array.from({ length: 200 }, () => ({ fair: 10 + 0.2 * normal(), adds: 0.01 * normal() }));

  test("among 200 unchanged types, about one comparison in twenty has a false alarm", THOROUGH, () => {
    const runs = Array.from({ length: 301 }, () => subjectsOf(balancesIn(stored(noisy()).result)[0], "greedy"));
    const alarms = runs.slice(1).map((subjects, run) => {
      const pairs = subjects.map((now, i) => ({ variant: "default", old: runs[run][i], now, hasSameRules: true }));
      return judgePairs(pairs).some(({ shifts }) => shifts.some(({ verdict }) => verdict === "real"));
    });
    expect(alarms.filter(Boolean).length).toBeLessThan(23);
  });

  test("the one type that moved is found among 200", () => {
    const { answers } = compared(noisy(), noisy().with(7, { fair: 12 }));
    expect(answers[1].headline).toMatch(/^u7's fair cost really rose/);
  });

  const [below, above] = [{ fair: 11.9 }, { fair: 12.1, verdict: "strong" }];
  test.each([
    ["luck near a limit", below, above, "noise"],
    ["luck beside a small change of price", { ...below, cost: 10.05 }, above, "noise"],
    ["luck beside a worth that decides nothing", { ...below, adds: -0.1 }, above, "noise"],
    ["other rules, on the same figures", { sure: "yes" }, { verdict: "weak", sure: "yes" }, "judged otherwise"],
    ["a fair cost that moved", {}, above, "real"],
    ["a new price", { fair: 12.1, cost: 12 }, above, "real"],
    ["a worth that raises it", {}, { adds: 0.15, verdict: "strong" }, "real"],
    ["a worth near its limit", { fair: 8.5, adds: 0.08 }, { adds: 0.09, verdict: "strong" }, "noise"],
  ])("a verdict that differs by %s", (_, old, now, change) => expect(changeOf(old, now)).toBe(change));

  test.each([{ judge: "mcts" }, { limits: { strongRatio: 1.05 } }])("%j is no effect of the edit", (options) => {
    const [old, now] = [{ sure: "yes" }, { fair: 11, verdict: "strong", sure: "yes" }];
    expect(changeOf(old, now, options)).toBe("judged otherwise");
  });

  test.each([
    [0.2, true],
    [1, false],
  ])("with an error of %d, that nothing moved is sure: %s", (error, sure) => {
    expect(compared([{ error }], [{ error, fair: 10.1 }]).answers.at(-1).sure).toBe(sure);
  });

  test("games that carry no verdict show no change", () => {
    const now = [{ fair: 20, verdict: "inconclusive" }];
    expect(compared([{}], now, { answers: [{ kind: "no-evidence" }] }).details.realChanges).toBe(0);
  });
});

describe("dealt types", () => {
  const SHEET = "name,hp,attack,cost\nCrab,18,2,3\nWolf,19,4,4\nBargain,26,5,2\nBear,33,6,6\nWyrm,26,11,8\n";
  const BALANCE = "balance u.csv --budget 3000 --games 20 --workers 1 --out o --history h.csv";
  const OLD = "date;commit;config;variant;subject;measure;value;value_low;value_high;games;verdict\n";
  let project;
  let answer;
  beforeAll(async () => {
    project = new Project({ "u.csv": `${SHEET}Bat,6,2,2\n`, "h.csv": `${OLD};;c;default;a;score;0,5;0,4;0,6;10;\n` });
    await project.ok(BALANCE);
    project.write("u.csv", `${SHEET.replace("26,5,2", "26,5,5")}=Imp,6,2,2\n`);
    await project.ok(BALANCE);
    answer = await project.answer("compare o --out c --report");
  });

  test("the cell comes first", () =>
    expect(answer.answers[0].headline).toBe("You changed Bargain's cost from 2 to 5."));

  test.each([
    ["unit:Bargain", "real"],
    ["unit:=Imp", "added"],
    ["unit:Bat", "removed"],
  ])("%s is %s", (feature, change) => {
    expect(project.csv("c/verdicts.csv").find((row) => row.feature === feature).change).toBe(change);
  });

  test("the report draws the changes", () =>
    expect(project.read("c/report.html")).toContain("The change in fair cost"));

  test("a folder of --fix stands for the mended table", async () => {
    cpSync(project.path("o/previous"), project.path("fixed"), { recursive: true });
    const result = project.json("fixed/result.json");
    result.tables.push(tableOf("fixes", [{ unit: "Wolf", stat: "hp", old: 19, new: 21 }]));
    project.write("fixed/result.json", result);
    expect((await project.answer("compare o/previous fixed")).differences).toEqual(["rules.units.Wolf.hp: 19 → 21"]);
  });

  test("an old history takes each type's figures, in its own format", () => {
    const { fair_cost, verdict } = project.csv("o/worth.csv").find(({ unit }) => unit === "Bargain");
    const rows = project.csv("h.csv", { delimiter: ";" });
    const last = rows.findLast((row) => row.subject === "Bargain for greedy" && row.measure === "fair_cost");
    expect(last).toMatchObject({ value: String(fair_cost).replace(".", ","), verdict });
  });

  test("a name in a history is no formula", () => expect(project.read("h.csv")).toContain(";'=Imp for greedy;"));

  test("the history is drawn", async () => {
    await project.ok("report h.csv");
    expect(project.read("h.html")).toContain(": Bargain for greedy, worth in a deck");
  });

  test("the mended copy stays out of the history", async () => {
    expect(await project.refuses("balance u.csv --fix --history h.csv")).toContain("leave one of them out");
  });
});

describe("forbidden types", () => {
  let project;
  const variants = { plain: {}, hot: { "rules.units.fire.hp": 40 } };
  beforeAll(async () => {
    project = new Project({ "c.json": { ...LANES, agents: { greedy: { type: "greedy" } }, games: 300, variants } });
    for (const name of ["balance", "run"])
      cpSync(join(ROOT, "tests/fixtures/formats/v1", name), project.path(name), { recursive: true });
    await project.ok("balance c.json --workers 1 --out o --history h.csv");
  });

  test("two variants of one folder", async () => {
    const { tables } = await project.answer("compare o --variants plain hot");
    expect(tables.verdicts[0]).toMatchObject({ feature: "unit:fire", new: "dominant", change: "real" });
  });

  test("a folder without variants stands against each", async () => {
    const { tables } = await project.answer("compare balance o");
    expect(new Set(tables.verdicts.map(({ variant }) => variant))).toEqual(
      new Set(["default → plain", "default → hot"]),
    );
  });

  test("an early release's verdicts aren't held against today's", async () => {
    expect((await project.answer("compare balance o")).changedVerdicts).toBe(0);
  });

  test("a folder is the same as itself", async () => {
    const { answers } = await project.answer("compare balance balance");
    expect(answers.at(-1).headline).toBe("Nothing moved: the figures are exactly as before.");
  });

  test("a balance and a run share nothing", async () => {
    expect(await project.refuses("compare run o")).toContain(
      "run holds the results of `run`, and o those of `balance`",
    );
  });

  test("the history has the score without each type", () => {
    const [{ score_without: value, verdict }] = project.csv("o/balance.csv");
    expect(project.csv("h.csv")[0]).toMatchObject({
      subject: "fire for greedy",
      measure: "score_without",
      value,
      verdict,
    });
  });
});

test("it says where a new price has moved the assumed income", async () => {
  const project = new Project();
  for (const cost of [4, 6]) {
    project.write("u.csv", `name,hp,attack,cost\na,10,3,2\nb,20,3,${cost}\nc,30,3,8`);
    await project.ok("balance u.csv --games 4 --out o");
  }
  const { answers } = await project.answer("compare o");
  expect(answers[1].evidence).toBe("It went from 2, 3, 4, 5, 5, 6, 8 and 8 gold to 3, 4, 6, 7, 8, 9, 11 and 12.");
});
