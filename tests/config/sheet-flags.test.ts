import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { sheetOverrides } from "../../src/config/sheet-flags.js";
import { unlocked } from "../../src/studies/fix/cells.js";
import { LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { CHART, MONSTERS, read, workbookOf } from "./sheets.js";

const ARMY = `name,faction,health,max_shields,dmg,tier,accuracy,traits
Ling,zerg,35,0,5,1,90%,wild;small
Marine,terran,45,0,6,1,80%,small
Zealot,protoss,100,50,16,2,70%,
Ultra,zerg,500,0,35,3,40%,wild`;

const rulesIn = async (project, args) => JSON.parse((await project.ok(args)).stdout).rules;

describe("--column", () => {
  test.each([
    ["hp=max_shields", 50],
    ["hp=Max Shields", 50],
    ["hp=D", 50],
    ["hp=health + max_shields", 150],
    ["hp=max(health, 2 * max_shields + 1)", 101],
  ])("%s", async (column, hp) => {
    const text = ARMY.replace(",45,0,", ",45,1,");
    expect((await read(text, { column: [column] })).units.Zealot.hp).toBe(hp);
  });

  test.each([
    ["hp=helth", 'did you mean "health"'],
    ["hp=health + max_shield", 'did you mean "max_shields"'],
    ["atack=dmg", 'did you mean "attack"'],
    ["name=tier+1", 'no column "tier+1"'],
    ["hp", "expected STAT=HEADER"],
  ])("%s is refused", (column, message) => expect(read(ARMY, { column: [column] })).rejects.toThrow(message));
});

test.each([
  [[], ["faction", "max_shields", "traits"]],
  [["traits"], ["faction", "max_shields"]],
  [["traits", "Faction"], ["max_shields"]],
  [["traits,faction"], ["max_shields"]],
  [["*"], []],
])("--ignore %j leaves out %j", async (ignore, leftOut) => {
  expect((await read(ARMY, { ignore })).sheet.leftOut).toEqual(leftOut);
});

describe("--where", () => {
  test.each([
    [["faction=zerg,terran"], "Ling Marine Ultra"],
    [["faction=terran", "faction=protoss"], "Marine Zealot"],
    [["Faction<>ZERG"], "Marine Zealot"],
    [["traits=wild"], "Ling Ultra"],
    [["tier>1"], "Zealot Ultra"],
    [["tier>0", "tier<=2", "faction<>terran"], "Ling Zealot"],
    [["accuracy>=80%"], "Ling Marine"],
  ])("%j keeps %s", async (where, names) => expect((await read(ARMY, { where })).names.join(" ")).toBe(names));

  test("refuses a value that no row has", () =>
    expect(read(ARMY, { where: ["faction=zreg"] })).rejects.toThrow('did you mean "zerg"'));

  test("replaces the config's values, whatever another column is given", async () => {
    const project = new Project({
      "u.csv": "name,hp,attack,a,b\nw,1,1,1,1\nx,1,1,1,2\ny,1,1,1,2",
      "c.json": { ...LANES, rules: { units: { file: "./u.csv", where: { b: [1] } } } },
    });
    const { config } = await loadPlan(project.path("c.json"), sheetOverrides({ where: ["a=1", "b=2"] }));
    expect(Object.keys(config.rules.units)).toEqual(["x", "y"]);
  });
});

describe("the flags mean the same", () => {
  const FLAGS = "--column hp=baseHp+Speed --ignore Speed --where Name<>Cindle --elements chart.csv";
  const units = { file: "./u.csv", columns: { hp: "baseHp+Speed" }, ignore: ["Speed"], where: { Name: ["<>Cindle"] } };
  const files = {
    "u.csv": MONSTERS,
    "chart.csv": CHART,
    "c.json": { ...LANES, rules: { units, elements: "./chart.csv" } },
  };
  const expectAsFlags = ({ units: read, elements }) => {
    expect(read).toEqual({
      Brookit: { hp: 92, attack: 47, defense: 62, element: ["Tide"], against: {} },
      Murkid: { hp: 93, attack: 50, defense: 50, element: ["Ghost", "Tide"], against: {} },
    });
    expect(elements.Tide).toEqual({ Flame: 2 });
  };

  test.each([
    ["on the command line", `u.csv ${FLAGS}`],
    ["as keys of a config", "c.json"],
    [
      "by --set",
      "u.csv --set rules.units.columns.hp=baseHp+Speed --set rules.units.ignore=Speed --set rules.units.where.Name=<>Cindle --set rules.elements=chart.csv",
    ],
  ])("%s", async (_, args) => expectAsFlags(await rulesIn(new Project(files), `check ${args}`)));

  test("in a project from init --from", async () => {
    const project = new Project(files);
    await project.ok(`init mine --from u.csv ${FLAGS}`);
    expectAsFlags(await rulesIn(project, "check mine/sparring.json"));
  });

  test("--set names a column without which the sheet is refused", async () => {
    const project = new Project({ "u.csv": "name,Mumm,attack\na,7,1\nb,8,1" });
    expect((await rulesIn(project, "check u.csv --set rules.units.columns.hp=Mumm")).units.a.hp).toBe(7);
  });
});

describe.each(["Dr. Fume", "C++", "Type: Null", "スライム", "007"])("a type called %s", (name) => {
  const projectWith = (config = {}) =>
    new Project({
      "u.csv": `name,hp,attack\nRat,4,2\n${name},5,2\nBat,3,3`,
      "c.json": { ...LANES, games: 2, rules: { units: "./u.csv" }, ...config },
    });

  test("is reached by --set", async () => {
    expect((await rulesIn(projectWith(), ["check", "u.csv", "--set", `rules.units.${name}.hp=9`])).units[name].hp).toBe(
      9,
    );
  });

  test("is reached by a variant", async () => {
    const { variants } = await loadPlan(
      projectWith({ variants: { v: { [`rules.units.${name}.hp`]: 9 } } }).path("c.json"),
    );
    expect(variants[0].settings.rules).toMatchObject({ units: { [name]: { hp: 9 } } });
  });

  test("is reached by --where", async () => {
    expect(Object.keys((await rulesIn(projectWith(), ["check", "u.csv", "--where", `name<>${name}`])).units)).toEqual([
      "Rat",
      "Bat",
    ]);
  });

  test("is reached by --lock", () => {
    const cells = ["Rat", name].map((unit) => ({ unit, stat: ["hp"] }));
    expect(unlocked(cells as never, [`${name}.hp`])).toEqual([cells[0]]);
  });

  test("is played by a script with a loadout", async () => {
    const me = { type: "script", turns: [`${name}@a5`], then: { type: "greedy" }, loadout: { units: [name] } };
    const project = projectWith({ agents: { me, other: { type: "greedy" } } });
    await project.ok("run c.json --out out");
    expect(project.json("out/result.json").sheet.types).toBe(3);
  });
});

describe("a refusal names the place, and its flags get past it:", () => {
  const GOOD = "name,hp,attack,speed,cost\na,5,1,1,1\nb,5,2,2,1\nc,5,3,3,2\n";
  const many = (row) => ["name,hp,attack,side", ...Array.from({ length: 2001 }, (_, i) => row(i))].join("\n");
  const wordsIn = (line) =>
    [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);

  async function follow(content, place, more = []) {
    const name = typeof content === "string" ? "u.csv" : "u.xlsx";
    const project = new Project({ [name]: await content, "chart.csv": CHART });
    const message = await project.refuses(["check", name, ...more]);
    expect(message).toContain(place);
    const [, flags] = /command[^:]*: (--.*)/.exec(message) ?? expect.unreachable(message);
    await project.ok(["check", name, ...more, ...wordsIn(flags)]);
  }

  test.each([
    ["a word for hit points", `${GOOD}d,lots,1,1,1`, "cell B5"],
    ["no hit points", `${GOOD}d,,1,1,1`, "cell B5"],
    ["negative hit points", `${GOOD}d,-1,1,1,1`, "cell B5"],
    ["the same without names", "hp,attack\n5,1\n5,2\n-4,3", "cell A4"],
    ["the same for a namesake", "name,hp,attack\na,5,1\nb,5,2\nb,-4,3", "cell B4"],
    ["an error value", `${GOOD}d,5,#DIV/0!,1,1`, "cell C5"],
    ["a bad speed", `${GOOD}d,5,1,fast,1`, "cell D5"],
    ["a bad cost", `${GOOD}"Dr. Fume, Jr.",5,1,1,25 wood`, "cell E5"],
    ["several bad cells", `${GOOD}d,lots,1,1,1\ne,5,-1,1,1`, "cell C6"],
    ["bad cells of two kinds", `${GOOD}d,5,1,fast,1\ne,5,1,1,dear`, "cell E6"],
    ["an endless cooldown", "name,hp,attack,cooldown\na,5,1,1\nb,5,1,1e30", "cell D3"],
    ["no name", `${GOOD},5,1,1,1`, "cell A5"],
    ["a bad end of a span", "name,hp,min_dmg,max_dmg\na,5,1,x\nb,5,2,4\nc,5,2,4", "cell D2"],
    ["a bad factor", "name,hp,attack,a,b,c\na,5,1,1,2,1\nb,5,1,oops,1,1\nc,5,1,2,1,1", "cell D3"],
    ["a missing column", GOOD.replace("hp", "Mumm"), '"Mumm"'],
    ["two missing columns", GOOD.replace("hp,attack", "Mumm,Wucht des Hiebs"), '"Wucht des Hiebs"'],
    ["no header", "a,5,1\nb,6,2\nc,7,3\nd,8,4", "no row of headers"],
    ["several sheets", workbookOf({ "Old units": GOOD, New: GOOD }), '"Old units" and "New"'],
  ])("%s", (_, content, place) => follow(content, place));

  test.each([
    ["an element that the chart lacks", MONSTERS.replace("Flame", "Flmae"), "cell C2"],
    ["elements under another header", "name,hp,attack,School\na,5,1,Tide\nb,5,1,Flame", '"School"'],
  ])("%s", (_, content, place) => follow(content, place, ["--elements", "chart.csv"]));

  test("too many types after --where", THOROUGH, () =>
    follow(
      many((i) => `t${i},${i + 1},2,side${i % 2}`),
      "2,001 unit types",
      ["--where", "side=side0,side1"],
    ),
  );

  test("several charts", async () => {
    const project = new Project({ "u.csv": MONSTERS, "e.xlsx": await workbookOf({ Old: CHART, New: CHART }) });
    const [flag] = /--set \S+/.exec(await project.refuses("check u.csv --elements e.xlsx"));
    expect((await rulesIn(project, `check u.csv --elements e.xlsx ${flag}`)).elements.Tide).toEqual({ Flame: 2 });
  });

  test.each([
    ["with sides", (i) => `t${i},4,2,side${i % 50}`],
    ["where no value repeats", (i) => `t${i},${i + 1},2,red`],
  ])("too many types %s", THOROUGH, (_, row) => follow(many(row), "u.csv: its 2,001 unit types"));
});

test("--where takes a name whole", async () => {
  const project = new Project({ "u.csv": "name,hp,attack\nFire,4,1\nFire/Ice,5,2\nIce,6,1" });
  expect(Object.keys((await rulesIn(project, ["check", "u.csv", "--where", "name<>Fire"])).units)).toEqual([
    "Fire/Ice",
    "Ice",
  ]);
});
