import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { loadPlan } from "../../src/config/load.js";
import { sheetProject } from "../../src/inspect/init/from-sheet.js";
import { Project } from "../support/command.js";

const rulesOf = async (content, name = "u.csv") =>
  (await loadPlan(new Project({ [name]: content }).path(name))).config.rules;

const EINHEITEN = `Meine Einheiten

Einheit;LP;Angriff;Rüstung;Kosten;gegen Feuer;gegen Wasser;Notiz
# Stufe 1, billig
Feuer;100;45;5;2;1;0,5;Glaskanone
Wasser;130;30,5;10;2;2x;1;heilt später
`;
const UNITS = {
  Feuer: { hp: 100, attack: 45, defense: 5, cost: 2, against: { Feuer: 1, Wasser: 0.5 } },
  Wasser: { hp: 130, attack: 30.5, defense: 10, cost: 2, against: { Feuer: 2, Wasser: 1 } },
};

test.each([
  ["as it is", EINHEITEN],
  ["in Windows-1252", iconv.encode(EINHEITEN.replaceAll("\n", "\r\n"), "windows-1252")],
  ["with tabs, in UTF-16", iconv.encode(EINHEITEN.replaceAll(";", "\t"), "utf-16")],
  ["with headers in capitals", EINHEITEN.replace(/Einheit;.*/, (header) => header.toUpperCase())],
])("a German sheet %s stands for a config", async (_, content) => {
  expect(await rulesOf(content)).toMatchObject({ battle: "skirmish", units: UNITS });
});

test("the findings and result.json name the columns that are left out, and a variant can bring one in", async () => {
  const rules = { units: "./u.csv", battle: "duel" };
  const config = { game: "lanes", rules, agents: { g: { type: "greedy" } }, games: 2 };
  const project = new Project({
    "u.csv": EINHEITEN,
    "c.json": config,
    "v.json": { ...config, variants: { a: {}, b: { "rules.battle": "skirmish" } } },
  });
  const { answers } = await project.answer("run c.json --out out");
  const { headline, advice } = answers.find(({ kind }) => kind === "left-out-columns");
  expect(headline).toContain("leave out Rüstung,");
  expect(advice).toContain("rules.battle=skirmish");
  expect(project.json("out/result.json").sheet).toMatchObject({
    read: { name: "Einheit", hp: "LP", attack: "Angriff", cost: "Kosten" },
    passedOver: ["Notiz"],
    leftOut: ["Rüstung"],
    rowsLeftOut: [],
  });
  const { variants } = await loadPlan(project.path("v.json"));
  expect(variants.map(({ settings }) => settings.rules.units.Feuer.defense)).toEqual([undefined, 5]);
});

test.each([
  ["2x", 2],
  ["×1,5", 1.5],
  ["½", 0.5],
  ["1½", 1.5],
  ["50%", 0.5],
  ["+50%", 1.5],
  ["-25 %", 0.75],
])("the factor %s is %d", async (text, factor) => {
  expect(
    (await rulesOf(`Unit;Health;Dmg;Dmg vs Pike;vs. Bow\nPike;1;1;;\nBow;1;1;${text};`)).units.Bow.against,
  ).toEqual({ Pike: factor });
});

test.each([
  ["a matrix", "Attacking,a,b\na,1,2\nb,0.5,1"],
  ["a list", "who,on whom,how well\na,b,2\nb,a,50%"],
  ["a list with no header", "a,b,2\nb,a,½"],
])("a chart alone, as %s, is played by counters", async (_, text) => {
  expect(await rulesOf(text)).toMatchObject({
    battle: "counter",
    units: { a: { against: { b: 2 } }, b: { against: { a: 0.5 } } },
  });
  const project = new Project({ "u.csv": text });
  expect(await project.refuses("check u.csv --set rules.battle=duel")).toContain('needs "battle": "counter"');
});

test("our own headers and the types' names win over others, and a row with stats is no remark", async () => {
  const { units, battle } = await rulesOf(
    "name,hp,attack,Health,Speed,#1\n#1,4,2,9,2,\nSpeed,4,2,9,,3\n# to do,later,,",
  );
  expect(units).toEqual({
    "#1": { hp: 4, attack: 2, against: { Speed: 2 } },
    Speed: { hp: 4, attack: 2, against: { "#1": 3 } },
  });
  expect(battle).toBe(undefined);
});

test.each([
  ["Unit,Leben,Health,Damage\na,1,3,1\nb,2,4,1", { hp: "Health" }, "Leben"],
  ["name,hp,attack,Armor,Defence\na,1,9,1,3\nb,1,9,2,4", { defense: "Defence" }, "Armor"],
])("of two columns that fit, the plainer wins (%#)", async (text, read, other) => {
  const { sheet } = await loadPlan(new Project({ "u.csv": text }).path("u.csv"));
  expect(sheet).toMatchObject({ read, leftOut: [other] });
});

test.each([
  ["name,hp,attack,Speed\na,1,1,fast\nb,1,1,1", /cell D2: the speed of a: expected a plain number/],
  ["name,hp,attack\na,1,1\n#REF!,1,1", /cell A3.*#REF!/],
])("what is unclear is refused (%#)", (text, message) => expect(rulesOf(text)).rejects.toThrow(message));

test("a config can name the sheet of a workbook, and its own headers", async () => {
  const sheet = (name, hp) => ({
    sheet: name,
    data: [
      ["Wer", "Zähigkeit", "Angriff"],
      ["a", hp, 1],
      ["b", 1, 1],
    ].map((row) => row.map((value) => ({ value }))),
  });
  const units = { file: "./u.xlsx", sheet: "neu", columns: { name: "Wer", hp: "Zähigkeit" } };
  const project = new Project({
    "in/u.xlsx": await writeExcelFile([sheet("alt", 2), sheet("Neu", 3)]).toBuffer(),
    "in/base.json": { game: "lanes", rules: { units }, agents: { g: { type: "greedy" } } },
    "c.json": { extends: "./in/base.json" },
  });
  const hpWith = async (flags) => JSON.parse((await project.ok(`check c.json${flags}`)).stdout).rules.units.a.hp;
  expect(await hpWith("")).toBe(3);
  expect(await hpWith(" --set rules.units.sheet=alt")).toBe(2);
  expect(await project.refuses("check c.json --set rules.units.sheet=nue")).toContain('did you mean "Neu"');
});

test("init --from writes a project that runs, with a copy of sparring for its build server", async () => {
  const project = new Project({ "u.csv": EINHEITEN });
  await project.ok("init mine --from u.csv --set rules.rounds=6 --set rules.lanes=4");
  expect(JSON.parse((await project.ok("check mine/gate.json")).stdout).rules).toMatchObject({
    rounds: 6,
    lanes: 4,
    battle: "skirmish",
    units: UNITS,
  });
  expect(project.read("mine/sparring.json")).toContain("// Who sees whose turn?");
  expect(project.read("mine/.github/workflows/balance.yml")).toMatch(/^on: [^]*sparring gate gate.json/m);
  expect(project.json("mine/sparring/package.json").bin).toEqual({ sparring: "dist/cli.js" });
  expect(await project.refuses("init mine --from u.csv")).toContain("overwrites nothing");
});

test("in a terminal it asks, and asks again where an answer can't be", async () => {
  const project = new Project({ "u.csv": EINHEITEN });
  const answers = ["2", "", "9", "3", "99", "12", ""];
  const files = await sheetProject(project.path("u.csv"), project.path("p"), [], async () => answers.shift());
  expect(files.get("sparring.json")).toMatch(
    /"alternating",\n[^]*"casualties": "revive"[^]*"bonusPer": "lane"[^]*"rounds": 12/,
  );
});
