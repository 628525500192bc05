import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { LANES, Project } from "../support/command.js";
import { moduleWith, TWINS } from "../support/own-units.js";
import { workbookOf } from "./sheets.js";

const SCHEMA = `z.object({
  hp: z.number().positive(),
  attack: z.number(),
  manaCost: z.number().int(),
  flying: z.boolean().default(false),
  kind: z.enum(["beast", "undead", "none"]).default("beast"),
  shout: z.string().optional(),
})`;

const projectOf = (sheet, units = {}, config = {}) =>
  new Project({
    "g.mjs": moduleWith(`units: ${SCHEMA}, playGame: () => ({ winner: 0 })`),
    "u.csv": sheet,
    "c.json": { game: "./g.mjs", rules: { units: { file: "u.csv", ...units } }, agents: { a: {} }, ...config },
  });

const planOf = (...given) => loadPlan(projectOf(...given).path("c.json"));

const PLAIN = "name,hp,attack,cost,flying,kind\nRat,6,2,1,no,beast\nBat,4,2,2,yes,undead\n";

describe("a sheet for a game's own schema", () => {
  const UNTIDY = [
    "My cards;;;;;;;;",
    "ID;Karte;Max Health;Schaden;Cost;Flying;Kind;Shout;Trait",
    "1;Rat;6;1,5;1;;Beast;007;",
    "2;Bat;4;2;2;x;none;;",
    "3;Bat;5;2;2;nein;UNDEAD;Boo;drains",
    "4;Fireball;;;;;;;",
    "5;Token;1;1;;;;;",
    ";Total;15;5,5;5;;;;",
  ].join("\n");

  test("gives numbers, texts, booleans and choices, under the usual words", async () => {
    expect((await planOf(UNTIDY)).config.rules.units).toEqual({
      Rat: { hp: 6, attack: 1.5, manaCost: 1, flying: false, kind: "beast", shout: "007" },
      Bat: { hp: 4, attack: 2, manaCost: 2, flying: true, kind: "none" },
      "Bat 2": { hp: 5, attack: 2, manaCost: 2, flying: false, kind: "undead", shout: "Boo" },
    });
  });

  test("comes with an account of how it was read", async () => {
    expect((await planOf(UNTIDY)).sheet).toMatchObject({
      read: { name: "Karte", hp: "Max Health", attack: "Schaden", manaCost: "Cost" },
      passedOver: ["ID"],
      leftOut: ["Trait"],
      rowsLeftOut: ["Fireball", "Token", "Total"],
    });
  });

  test("gives a key the column with its own words before one with the usual ones", async () => {
    const { sheet } = await planOf("name,health,hp,attack,cost,Mana Cost\nRat,1,6,2,9,1\nBat,2,4,2,8,2");
    expect(sheet.read).toMatchObject({ hp: "hp", manaCost: "Mana Cost" });
  });

  test("takes columns, formulas, ignored columns and filters", async () => {
    const sheet = "name,body,shield,attack,cost,side,trait\nRat,6,1,2,1,a,x\nBat,4,0,2,2,a,y\nCat,4,0,2,2,b,z";
    const plan = await planOf(sheet, { columns: { hp: "body + shield" }, ignore: "trait", where: { side: "a" } });
    expect(Object.values(plan.config.rules.units).map(({ hp }) => hp)).toEqual([7, 4]);
    expect(plan.sheet.leftOut).toEqual([]);
  });

  test("is found among the sheets of a workbook", async () => {
    const project = projectOf("", { file: "u.xlsx" });
    project.write("u.xlsx", await workbookOf({ Notes: "what,who\nplan,Ann", Cards: PLAIN }));
    expect((await loadPlan(project.path("c.json"))).config.rules.units.Bat.flying).toBe(true);
  });

  test("may be changed, shortened or replaced by variants, which keep what is known of it", async () => {
    const variants = {
      dear: { "rules.units.Bat.manaCost": 9 },
      short: { "rules.units.Bat": null },
      other: { "rules.units": { file: "u.csv", where: { Karte: "Bat" } } },
    };
    const plan = await planOf(UNTIDY, {}, { variants });
    const [dear, short, other] = plan.variants.map(({ settings }) => settings.rules);
    expect(dear.units.Bat.manaCost).toBe(9);
    expect(Object.keys(short.units)).toEqual(["Rat", "Bat 2"]);
    expect(Object.keys(other.units)).toEqual(["Bat", "Bat 2"]);
    for (const rules of [dear, short]) expect(plan.resolver.rules.sheetOf(rules).account.leftOut).toEqual(["Trait"]);
  });

  test.each([
    ["Cat,0,2,2,no,beast", /B4.*the hp of Cat: expected more than 0, found 0/],
    ["Cat,,2,2,no,beast", /B4.*the hp of Cat: it is empty/],
    ["Cat,4,lots,2,no,beast", /C4.*the attack of Cat: expected a plain number/],
    ["Cat,4,2,2.5,no,beast", /D4.*expected a whole number, found 2.5/],
    ["Cat,4,2,2,maybe,beast", /E4.*expected yes or no, found "maybe"/],
    ["Cat,4,2,2,no,undaed", /F4.*expected "beast", "undead" or "none", found "undaed"/],
  ])("is refused with the cell, for %s", async (row, why) => {
    expect(await projectOf(PLAIN + row).refuses("check c.json")).toMatch(why);
  });

  test("is refused without a column, with the flag that names one", async () => {
    const project = projectOf(PLAIN.replace("hp", "body"));
    expect(await project.refuses("check c.json")).toMatch(/which column has the game's "hp"[^]*--column hp=body/);
    await project.ok("check c.json --column hp=body");
  });

  test("is refused with a column for a key that the game lacks", async () => {
    expect(await projectOf(PLAIN).refuses("check c.json --column atack=hp")).toContain('there is no stat "atack"');
  });
});

test("a variant of Lanes that takes a type out of a sheet keeps the costs of the others", async () => {
  const variants = { short: { "rules.units.Rat": null } };
  const config = { ...LANES, rules: { units: "u.csv" }, variants };
  const plan = await loadPlan(new Project({ "u.csv": TWINS, "c.json": config }).path("c.json"));
  expect(plan.variants[0].settings.rules.units.Bargain.cost).toBe(3);
});
