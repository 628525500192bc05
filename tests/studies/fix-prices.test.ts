// `balance --fix` on tables whose types are dealt.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { shiftedDice } from "../../src/games/lanes/battle/dice.js";
import { Project } from "../support/command.js";
import { rows, SAME_BUT_COST, TWINS } from "../support/sheets.js";
import { THOROUGH } from "../support/tags.js";

async function fix(sheet, flags, name = "u.csv") {
  const project = new Project({ [name]: sheet });
  const result = await project.answer(`balance ${name} --fix --out o ${flags}`);
  const cells = result.tables.fixes.map((row) => `${row.unit}.${row.stat}`);
  return { ...result, project, cells };
}

async function verdictsOn(project, file, flags) {
  const { tables } = await project.answer(`balance ${file} --seed 77 --out again ${flags}`);
  return new Set(tables.worth.map(({ verdict }) => verdict));
}

test("it sets the prices that are off, and no other cell", THOROUGH, async () => {
  const { project, outcome } = await fix(TWINS, "--games 100 --budget 60000");
  expect(outcome).toBe("fixed");
  expect(project.read("o/fixed-units.csv")).toBe(TWINS.replace(/26,5,[38]/g, "26,5,5"));
});

test("prices keep to the sheet's steps, and the copy is fair on another seed", async () => {
  const { project } = await fix("Name;HP;Attack;Price\r\na;10;3;25\r\nb;10;3;60\r\nc;10;3;115\r\n", "--games 400");
  expect(project.read("o/fixed-units.csv")).toBe("Name;HP;Attack;Price\r\na;10;3;60\r\nb;10;3;60\r\nc;10;3;60\r\n");
  expect(await verdictsOn(project, "o/fixed-units.csv", "--games 400")).toEqual(new Set(["fair"]));
});

test("it says that the assumed income has moved, but not of one that the rules give", async () => {
  const adviceOf = async (flags) => (await fix(SAME_BUT_COST, `--games 300 ${flags}`.trim())).answers[0].advice;
  expect(await adviceOf("")).toContain("The income that we assume follows the prices");
  expect(await adviceOf("--set rules.income=8")).not.toContain("income");
});

test("fixed.json is judged by the same agent as the sheet", async () => {
  const { project } = await fix(SAME_BUT_COST, "--games 300");
  expect((await project.answer("balance o/fixed.json --games 4")).judges).toEqual(["greedy"]);
});

const ONE_BRUTE = `name,hp,attack,cost\n${rows(4, (i) => `t${i},40,10,4`)}\nBrute,90,10,4`;

test("with the costs locked, it moves one stat of the type that is off", THOROUGH, async () => {
  const { outcome, cells } = await fix(ONE_BRUTE, "--games 500 --lock *.cost");
  expect(outcome).toBe("fixed");
  expect(cells).toEqual(["Brute.hp"]);
});

test("a stat that is a formula of columns is locked", THOROUGH, async () => {
  const sheet = `name,body,shield,attack,cost\n${rows(4, (i) => `t${i},30,10,10,4`)}\nBrute,80,10,10,4`;
  expect((await fix(sheet, "--games 500 --lock *.cost --column hp=body+shield")).cells).toEqual(["Brute.attack"]);
});

test("twins get the same change", THOROUGH, async () => {
  const { tables } = await fix(`${ONE_BRUTE}\nBully,90,10,4`, "--games 500 --lock *.cost");
  expect(tables.fixes.map((row) => row.new)).toEqual([tables.fixes[0].new, tables.fixes[0].new]);
});

const DICE = [
  ["Name", "LP", "Angriff", "Kosten"],
  ...[1, 2, 3, 4].map((i) => [`t${i}`, 30, "2W6", 4]),
  ["Oger", 30, "2W6+9", 4],
];

test("dice move by their constant, and keep their notation", THOROUGH, async () => {
  const { project } = await fix(DICE.map((row) => row.join(";")).join("\n"), "--games 300 --lock *.cost *.hp");
  expect(project.read("o/fixed-units.csv")).toMatch(/\nOger;30;2W6([-+]1)?;4$/);
});

test("so they do in a workbook", THOROUGH, async () => {
  const project = new Project();
  await writeExcelFile(DICE).toFile(project.path("u.xlsx"));
  const { project: fixed } = await fix(
    readFileSync(project.path("u.xlsx")),
    "--games 300 --lock *.cost *.hp",
    "u.xlsx",
  );
  await fixed.ok("run o/fixed-units.xlsx --games 2 --out r");
  expect(fixed.json("r/result.json").config.rules.units.Oger.attack).toMatch(/^2d6([-+]1)?$/);
});

test.each([
  ["2d6", 1, "2d6+1"],
  ["2d6+1", -1, "2d6"],
  ["d4+d8-2", -1, "d4+d8-3"],
  ["3-5", 2, "5-7"],
  ["1-5", -2, "0-3"],
])("%s with %d more is %s", (dice, by, shifted) => expect(shiftedDice(dice, by)).toBe(shifted));

test("without costs, it aims a stat at the middle strength", THOROUGH, async () => {
  const sheet = `name,hp,attack\n${rows(9, (i) => `t${i},40,10`)}\nKing,200,10\nFlea,5,10`;
  const { outcome, cells } = await fix(sheet, "--games 700");
  expect(outcome).toBe("fixed");
  expect(cells).toEqual(["King.hp", "Flea.hp"]);
});

test("a fair table stays as it is, also on a tiny budget", async () => {
  const sheet = `name,hp,attack,cost\n${rows(6, (i) => `t${i},10,3,4`)}`;
  for (const seed of [1, 2, 3]) expect((await fix(sheet, `--games 20 --budget 3000 --seed ${seed}`)).cells).toEqual([]);
});

test("where a lock keeps one type off, the rest is still the fix, and that type is named", THOROUGH, async () => {
  const sheet = `name,hp,attack,cost\n${rows(3, (i) => `t${i},10,3,8`)}\nSteal,10,3,2\nRipoff,10,3,11`;
  const { outcome, answers } = await fix(sheet, "--games 500 --lock Ripoff");
  expect(outcome).toBe("fairer");
  expect(answers[0].headline).toBe("Changing 1 cell makes the table clearly fairer, but Ripoff is still not fair.");
});

test("where a lock keeps the worst type off, there is no fix", async () => {
  const { outcome, answers } = await fix(SAME_BUT_COST, "--games 300 --lock Recruit");
  expect(outcome).toBe("not fixed");
  expect(answers[0].kind).toBe("no-fix");
});

test("a fair type isn't left ruined where the budget ends in mid-search", THOROUGH, async () => {
  // Only the two cheapest can be bought in round 1, so they win often whatever their stats are.
  const sheet = `${TWINS}Rat,6,2,2\nBat,5,2,2\n`;
  for (const seed of [1, 2]) {
    const { tables } = await fix(sheet, `--games 20 --budget 9000 --seed ${seed}`);
    const changed = new Set(tables.fixes.map(({ unit }) => unit));
    expect(tables.worth.filter(({ unit, verdict }) => changed.has(unit) && verdict === "useless")).toEqual([]);
  }
});

test("with nothing to move, it refuses at once", async () => {
  const project = new Project({ "u.csv": SAME_BUT_COST });
  expect(await project.refuses("balance u.csv --fix --lock cost hp attack")).toContain("nothing to change");
});
