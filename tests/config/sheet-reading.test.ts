import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { AUTOBATTLER, CHART, MONSTERS, read, workbookOf } from "./sheets.js";

/** Three types with one more column. */
const withColumn = (header, cells) =>
  [`name;hp;attack;${header}`, ...cells.map((cell, i) => `unit${i};50;20;${cell}`)].join("\n");
const statOf = ({ units }, key) => Object.values(units).map((unit) => unit[key]);

describe("sheets in the shapes of public games:", () => {
  test("an autobattler", async () => {
    const { units, sheet } = await read(AUTOBATTLER);
    expect(units.Archer).toEqual({ hp: 350, attack: 55, range: 3, rate: 0.8, cost: 2, tier: 1, against: {} });
    expect(sheet).toMatchObject({ passedOver: ["id", "icon"], leftOut: ["move_speed", "traits"], rowsLeftOut: [] });
  });

  test("a bestiary", async () => {
    const { units, names, sheet } =
      await read(`key,name,hit_points,Base Armor,weapon_dmg,attack_verb,Hit Chance,crit %,xp
rat,sewer rat,4,0,1d3,bites,70%,5,2
thug,thug,11,1,1d6+1,clubs,65%,5,10
thug_b,thug,13,1,1d8,stabs,60%,10,12
sign,sign,,,,,,,`);
    expect(names).toEqual(["sewer rat", "thug", "thug 2"]);
    expect(units.thug).toEqual({ hp: 11, attack: "1d6+1", defense: 1, hit: 0.65, crit: 0.05, against: {} });
    expect(sheet).toMatchObject({ leftOut: [], rowsLeftOut: ["sign"] });
  });

  test("monsters with a chart", async () => {
    const { rules, units, sheet } = await read(MONSTERS, { chart: CHART });
    expect(units.Murkid.element).toEqual(["Ghost", "Tide"]);
    expect(rules.elements).toMatchObject({ Tide: { Flame: 2 }, Plain: { Ghost: 0 } });
    expect(rules.damage).toBe("a.attack * a.attack / (a.attack + b.defense) * factor");
    expect(sheet.assumed).toContain("Tide does 2× to Flame.");
  });

  test("monsters without one", async () => {
    expect((await read(MONSTERS)).sheet.leftOut).toEqual(["Type 1", "Type 2"]);
  });

  test("cards", async () => {
    const creatures = Array.from(
      { length: 40 },
      (_, i) => `Card ${i},Creature,${1 + (i % 5)},2,3,${i % 9 ? "" : "Flying"}`,
    );
    const spells = ["Bolt,Spell,1,,,Deal 3 damage", "Mend,Spell,2,,,Heal 4"];
    const { units, sheet } = await read(
      ["Card Name,Type,Mana Cost,Power,Toughness,Text", ...creatures, ...spells].join("\n"),
    );
    expect(units["Card 1"]).toEqual({ hp: 3, attack: 2, cost: 2, against: {} });
    expect(sheet).toMatchObject({ types: 40, leftOut: ["Text"], rowsLeftOut: ["Bolt", "Mend"] });
    expect(sheet.assumed).toContain("Each side is dealt 8 types for a game.");
  });

  test("twins that differ only in cost, one of them called Ghost", async () => {
    expect(statOf(await read("name,hp,attack,cost\nGhost,10,3,1\nSoldier,10,3,4\nVeteran,10,3,9"), "cost")).toEqual([
      1, 4, 9,
    ]);
  });

  test("costs are passed over where income is free", async () => {
    const project = new Project({ "u.csv": withColumn("Kosten", [1, 2]) });
    const { stdout } = await project.ok("check u.csv --set rules.income=free");
    expect(JSON.parse(stdout).rules.units.unit1).toEqual({ hp: 50, attack: 20, against: {} });
  });
});

describe("headers", () => {
  test.each([
    "Name,MaxHealth,weapon_dmg,Base Armor,Agility,COST_VALUE",
    "Einheit,Lebenspunkte,Schaden,Rüstung,Tempo,Preis",
    "Nom,Points de vie,Dégâts,Armure,Vitesse,Coût",
    "Nombre,Puntos de vida,Daño,Defensa,Velocidad,Precio",
    "名前,最大HP,攻撃力,防御力,素早さ,コスト",
    "名称,生命值,攻击力,护甲,速度,费用",
  ])("%s", async (header) => {
    const { units } = await read(`${header}\na,50,20,3,4,5\nb,60,21,2,3,4`);
    expect(units.a).toEqual({ hp: 50, attack: 20, defense: 3, speed: 4, cost: 5, against: {} });
  });

  test.each(["attack_bonus", "Cap. Rate", "shield_regen_rate", "move_speed", "gold", "mana"])(
    "%s fits nothing",
    async (header) => {
      expect((await read(withColumn(header, [1, 2]))).sheet.leftOut).toEqual([header]);
    },
  );

  test.each([
    ["type,hp,attack\nx,1,1\ny,1,1", "type"],
    ["side,who,hp,attack\nred,x,1,1\nred,y,1,1", "who"],
    ["id,monster,hp,attack\nm1,x,1,1\nm2,y,1,1", "monster"],
  ])("name the types (%#)", async (text, header) => expect((await read(text)).sheet.read.name).toBe(header));
});

test("a text behind the stats that repeats is no name, and may matter", async () => {
  const { sheet } = await read("hp,attack,effect\n4,1,heals\n5,2,heals\n6,1,burns");
  expect(sheet.leftOut).toEqual(["effect"]);
});

test("a row without a cost is left out, with that reason", async () => {
  const { sheet } = await read("name,hp,attack,cost\na,4,1,1\nb,5,2,2\nc,6,1,");
  expect(sheet.assumed).toContain("With nothing under cost, c can't be bought.");
});

describe("a last row", () => {
  const leftOut = async (last, rows = "a,5,2\nb,10,3\nc,21,5") =>
    (await read(`name,hp,attack\n${rows}\n${last}`)).sheet.rowsLeftOut;

  test.each(["Total (3 units),1,1", "Army total,36,10", "All units,36,10", "Army average,12,3.3", "Subtotal,36,10"])(
    "%s is no type",
    async (last) => expect(await leftOut(last)).toEqual([last.split(",")[0]]),
  );

  test.each(["Total Annihilator,50,10", "Mean Ogre,30,9", "Boss,36,10"])("%s is a type", async (last) =>
    expect(await leftOut(last)).toEqual([]),
  );

  test("that sums up many rows is no type, whatever its name", async () => {
    expect(await leftOut("Army,50,15", "a,5,2\nb,10,3\nc,21,5\nd,7,1\ne,7,4")).toEqual(["Army"]);
  });
});

describe("cells", () => {
  test.each([
    ["accuracy", ["100%", "25%"], "hit", [1, 0.25]],
    ["accuracy", [90, 75], "hit", [0.9, 0.75]],
    ["evasion", [0.1, 0.25], "dodge", [0.1, 0.25]],
    ["evasion %", [10, 1], "dodge", [0.1, 0.01]],
    ["attack speed", [2, 0.5], "rate", [2, 0.5]],
    ["速度", ["１２", "０．５"], "speed", [12, 0.5]],
    ["cooldown", [2, 0.5], "rate", [0.5, 2]],
    ["reload time", [2, 0, "", 6], "rate", [0.5, 0.25, 0.25, 1 / 6]],
    ["range", [100, 250], "range", [1, 2.5]],
    ["range", [8, 250], "range", [8, 250]],
    ["range", ["melee", "2-3"], "range", [1, 3]],
  ])("%s of %j is a %s of %j", async (header, cells, key, values) => {
    expect(statOf(await read(withColumn(header, cells)), key)).toEqual(values);
  });

  test.each([
    ["evasion", [10, 25]],
    ["accuracy", [3, 12]],
    ["speed", ["fast", "slow", 3]],
    ["cost", ["25 wood", "10 stone"]],
  ])("%s of %j is not of its kind", async (header, cells) => {
    expect((await read(withColumn(header, cells))).sheet.leftOut).toEqual([header]);
  });

  test("an attack is a number, dice or a span", async () => {
    expect(statOf(await read("name,hp,dmg\na,9,4\nb,9,2W6 + 1\nc,9,3–5"), "attack")).toEqual([4, "2d6+1", "3-5"]);
  });

  test("the time to reload is the time between blows, and not the delay before one", async () => {
    const { sheet } = await read("name,hp,attack,attack_delay,reload_time\na,9,1,0.3,2\nb,9,1,0.5,4");
    expect(sheet).toMatchObject({ read: { rate: "reload_time" }, leftOut: ["attack_delay"] });
  });

  test("a pair of columns is a span", async () => {
    expect(statOf(await read("name,hp,max_damage,min_damage\na,9,5,3\nb,9,2,2"), "attack")).toEqual(["3-5", 2]);
  });

  test.each([
    ["shields", ["", ""]],
    ["shields", [3, 3]],
    ["xp", [3, 4]],
    ["Card #", [3, 4]],
    ["Designer notes", ["too weak?", "fine"]],
    ["Colour", ["red", "blue"]],
  ])("%s of %j is passed over", async (header, cells) => {
    expect((await read(withColumn(header, cells))).sheet.passedOver).toEqual([header]);
  });
});

test.each([
  ["with no cost", withColumn("cost", [1, "", 2]), ["unit1"]],
  ["with words for stats", "name,hp,attack\na,5,1\nb,5,1\nCurse,lots,varies\nd,4,2", ["Curse"]],
  ["of totals", "name,hp,attack\na,5,1\nb,5,1\nTotal,10,2", ["Total"]],
  ["of another table", "name,hp,attack\na,5,1\nb,5,1\n\nItem,weight,worth\nAxe,4,2", ["Item", "Axe"]],
])("rows %s are left out, and named", async (_, text, rows) => {
  expect((await read(text)).sheet.rowsLeftOut).toEqual(rows);
});

describe("a chart", () => {
  test.each([
    ["whose rows attack", ",Pike,Rider\nPike,,2\nRider,0.5,"],
    ["whose corner says so", "Attacking \\ Defending,Pike,Rider\nPike,,2\nRider,0.5,"],
    ["whose columns attack", "Defending \\ Attacking,Pike,Rider\nPike,,0.5\nRider,2,"],
    ["with arrows", "Attack → Defence ↓,Pike,Rider\nPike,,0.5\nRider,2,"],
    ["with a word above its columns", ",Attacker\n,Pike,Rider\nPike,,0.5\nRider,2,"],
    ["in percent", ",Pike,Rider\nPike,100,200\nRider,50,100"],
    ["as a list", "attacker,defender,factor\nPike,Rider,2\nRider,Pike,0.5"],
    ["as a list with the defender first", "defender,attacker,multiplier\nRider,Pike,2\nPike,Rider,0.5"],
    ["as a list under a title", "Counters,draft\nattacker,defender,factor\nPike,Rider,2\nRider,Pike,0.5"],
    ["without a header", "Pike,1,2,1\nRider,0.5,1,1\nBow,1,1,1"],
  ])("%s is read alone and as elements", async (_, chart) => {
    const { rules } = await read(chart);
    expect(rules).toMatchObject({
      battle: "counter",
      units: { Pike: { against: { Rider: 2 } }, Rider: { against: { Pike: 0.5 } } },
    });
    const { elements } = (await read(withColumn("element", ["Pike", "Rider"]), { chart })).rules;
    expect(elements).toMatchObject({ Pike: { Rider: 2 }, Rider: { Pike: 0.5 } });
  });

  test.each([
    ["attacker,defender,factor\na,b,2\nb,a,oops\nb,c,2\nc,a,2", "C3"],
    ["attacker,defender,factor\na,b,oops\nb,a,2\nb,c,2", "C2"],
    [",a,b\na,1,2\nb,oops,1", "B3"],
  ])("with a bad cell is refused (%#)", (text, cell) =>
    expect(read(text)).rejects.toThrow(new RegExp(`cell ${cell}: .*"oops".*leave it empty`)),
  );

  test("has no type for its totals", async () => {
    expect((await read(`${CHART}\nTotal,0,0.5,2,2`)).names).toEqual(["Plain", "Flame", "Tide", "Ghost"]);
  });

  test("may be another sheet of the workbook", async () => {
    const { rules } = await read(await workbookOf({ Types: CHART, Monsters: MONSTERS }), { name: "u.xlsx" });
    expect(rules.elements.Tide).toEqual({ Flame: 2 });
  });

  test("that lacks an element names its cell and the nearest", () =>
    expect(read(MONSTERS.replace("Flame", "Flmae"), { chart: CHART })).rejects.toThrow(
      /cell C2: .*did you mean "Flame"/,
    ));

  test.each([
    ["Stark gegen", "Feuer", { deals: { Feuer: 2 } }],
    ["weak against", "Feuer", { deals: { Feuer: 0.5 } }],
    ["Weakness", "Feuer", { takes: { Feuer: 2 } }],
    ["resistance", "Feuer", { takes: { Feuer: 0.5 } }],
    ["Feuer", "3", { deals: { Feuer: 3 } }],
  ])("may be a column %s", async (header, cell, factors) => {
    const { units } = await read(
      `Einheit;Leben;Angriff;Element;${header}\nSalamander;40;20;Feuer;\nNixe;40;20;Wasser;${cell}`,
    );
    expect(units.Nixe).toMatchObject({ element: ["Wasser"], ...factors });
  });
});

describe("other files:", () => {
  const enemy = (id, name, params, ...traits) => ({
    id,
    name,
    params,
    traits: traits.map(([code, dataId, value]) => ({ code, dataId, value })),
  });
  const enemies = (hp) =>
    JSON.stringify([
      null,
      enemy(1, "Feuer", [hp, 0, 30, 20, 10, 10, 32, 10], [22, 0, 0.95], [22, 1, 0.05], [31, 2, 0], [11, 3, 2]),
      enemy(2, "Wasser", [240, 0, 26, 22, 10, 10, 28, 10], [22, 0, 0.95], [31, 3, 0]),
      enemy(3, "", [100, 0, 10, 10, 10, 10, 10, 10]),
    ]);
  const plusPercent = (hp) =>
    writeExcelFile([
      ["name", "hp", "attack", "Pike", "Rider"],
      ["Pike", hp, 2, null, { value: 0.5, format: "+0%" }],
      ["Rider", 10, 2, { value: 0.25, format: "+0%" }, null],
    ]).toBuffer();

  test("RPG Maker's enemies", async () => {
    const { rules, units, names, sheet } = await read(enemies(200), { name: "Enemies.json" });
    expect(names).toEqual(["Feuer", "Wasser"]);
    expect(units.Feuer).toMatchObject({ hp: 200, attack: 30, defense: 20, speed: 32, hit: 0.95, dodge: 0.05 });
    expect(rules).toMatchObject({ damage: "(a.atk * 4 - b.def * 2) * factor", critFactor: 3 });
    expect(sheet.assumed).toContain("Wasser does 2× to Feuer.");
  });

  test("a cell that shows +50% is 1.5", async () => {
    expect((await read(await plusPercent(10), { name: "u.xlsx" })).units.Pike.against).toEqual({ Rider: 1.5 });
  });

  test.each([
    ["Enemies.json", () => enemies(2000), "json"],
    ["u.xlsx", () => plusPercent(40), "xlsx"],
  ])("balance --fix writes a copy of %s that differs only in numbers", THOROUGH, async (name, content, ending) => {
    const project = new Project({ [name]: await content() });
    await project.ok(`balance ${name} --fix --games 200 --budget 4000 --out out`);
    const rulesIn = async (file) => JSON.parse((await project.ok(`check ${file}`)).stdout).rules;
    const before = await rulesIn(name);
    const after = await rulesIn(`out/fixed-units.${ending}`);
    const shapeOf = (rules) => JSON.stringify(rules).replace(/\d[\d.]*/g, "0");
    expect(after.units).not.toEqual(before.units);
    expect(shapeOf(after)).toBe(shapeOf(before));
  });
});
