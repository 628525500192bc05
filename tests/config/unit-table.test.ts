import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { parseSet } from "../../src/config/overrides.js";
import { loadPlan } from "../../src/config/load.js";
import { InputError } from "../../src/contract/errors.js";
import { LANES, Project, ROOT } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const UNITS = {
  Feuer: { hp: 4, attack: 2.5, against: { "Große Welle": 0.5 } },
  "Große Welle": { hp: 6, attack: 1, against: { Feuer: 2 } },
};
const CLEAN = "name,hp,attack,Feuer,Große Welle\nFeuer,4,2.5,,0.5\nGroße Welle,6,1,2,\n";
const GERMAN = CLEAN.replaceAll(",", ";").replaceAll(".", ",");

const project = new Project({ "c.json": { ...LANES, rules: { units: "./my units.csv" } } });
function load(content, ...sets) {
  project.write("my units.csv", content);
  return loadPlan(project.path("c.json"), sets.map(parseSet));
}

test.each([
  ["clean", CLEAN],
  ["German Excel's", Buffer.from(GERMAN.replaceAll("\n", "\r\n"), "latin1")],
  ["with a byte order mark", `\uFEFF${GERMAN}`],
  ["as Unicode text", Buffer.from(`\uFEFF${GERMAN.replaceAll(";", "\t")}`, "utf16le")],
  ["with quoted decimal commas", CLEAN.replace(/(\d)\.(\d)/g, '"$1,$2"')],
  [
    "with a title and empty rows",
    `sep=;\nEinheiten, Stand März;;;;\n;;;;\n${GERMAN.replace("\nGroße", "\n\n;;;;\nGroße")};;;;\n`,
  ],
  ["with headers in capitals", CLEAN.replace(/.*/, (header) => header.toUpperCase())],
  [
    "with loose headers",
    CLEAN.replace("name,hp,attack,Feuer,Große Welle", " Name , HP,Attack ,FEUER, vs. große  welle"),
  ],
  ["with its columns in another order", "Große Welle,attack,name,Feuer,hp\n0.5,2.5,Feuer,,4\n,1,Große Welle,2,6"],
])("a table %s gives the same units", async (_, content) => {
  const { config, warnings } = await load(content);
  expect(config.rules.units).toEqual(UNITS);
  expect(warnings).toEqual([]);
});

test("a workbook does too, from whichever sheet has the table", async () => {
  const data = [
    ["Units"],
    [],
    ["Name", "HP", "Attack", "Feuer", "Große Welle"],
    ["Feuer", 4, "2,5", null, 0.5],
    ["Große Welle", 6, 1, 2],
  ];
  const workbook = await writeExcelFile([
    { sheet: "Read me", data: [["Hello"]] },
    { sheet: "Units", data },
  ]).toBuffer();
  expect((await load(workbook)).config.rules.units).toEqual(UNITS);
});

test("a note column is passed over", async () => {
  const { config, sheet } = await load(CLEAN.replace("Welle\n", "Welle,Notiz\n").replace("0.5\n", "0.5,zu stark?\n"));
  expect(config.rules.units).toEqual(UNITS);
  expect(sheet).toMatchObject({ passedOver: ["Notiz"], leftOut: [] });
});

test("a dotted path reaches into the table", async () => {
  expect((await load(CLEAN, "rules.units.Feuer.hp=9")).config.rules.units).toEqual({
    ...UNITS,
    Feuer: { ...UNITS.Feuer, hp: 9 },
  });
});

test.each([
  [CLEAN.replace(",4,", ',"1,500",'), 1500],
  [GERMAN.replace(";4;", ";1.500;"), 1500],
  [GERMAN.replace(";4;", ";1,500;"), 1.5],
])("other cells show which sign is the decimal one (%#)", async (content, hp) => {
  expect((await load(content)).config.rules.units.Feuer.hp).toBe(hp);
});

test("a name that comes up again is numbered", async () => {
  const { units } = (await load(`${CLEAN}feuer,1,1,,\n`)).config.rules;
  expect(Object.keys(units)).toEqual(["Feuer", "Große Welle", "feuer 2"]);
});

test.each([
  ['name,hp,attack\na,"1,500",1\nb,1,1', /cell B2: the hp of a: 1,500 could mean 1.5 or 1500/],
  ["name;hp;attack\na;1.500;1\nb;1;1", /cell B2: the hp of a: 1.500 could mean/],
  [GERMAN.replace(";2,5;", ";02. Mai;"), /cell C2: the attack of Feuer: expected a number.*"02. Mai"/],
  [CLEAN.replaceAll(".", ","), /cell G2: .*decimal comma needs quotes/],
  [CLEAN.replace(",6,", ",,"), /cell B3: the hp of Große Welle: it is empty/],
  [CLEAN.replace(",6,", ",-6,"), /cell B3: .*above 0, found -6/],
  [CLEAN.replace(",6,", ",0.0001,"), /cell B3: .*at least 0.001/],
  [CLEAN.replace("attack,Feuer", "attack,Feur"), /cell D1: "Feur" is no unit type; did you mean "Feuer"/],
  [CLEAN.replace("attack", "Wucht"), /which column has the attack[^]*--column attack=Wucht/],
  [Buffer.from("PK\x03\x04 broken"), /damaged/],
])("what is unclear names its cell (%#)", (content, message) => expect(load(content)).rejects.toThrow(message));

test("no damage to a table gives anything but units or a refusal", THOROUGH, async () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(6),
    fc.constantFrom("", ",", ";", '"', "\n", "\0", "-", "1e999", "__proto__", "\t", "name"),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 4 }), async (edits) => {
      const damaged = edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN);
      await load(damaged).catch((error) => {
        expect(error).toBeInstanceOf(InputError);
        // A table without stats is valid under another battle, so there the config is at fault.
        expect(error.message).toMatch(/my units.csv|no type has hp or attack/);
      });
    }),
    { numRuns: 500 },
  );
});

const fromWorkbook = (name) => {
  const units = join(ROOT, "tests/fixtures/workbooks", `${name}.xlsx`);
  return loadPlan({ game: "lanes", rules: { units }, agents: { greedy: { type: "greedy" } } });
};

test.each(["error-cell", "formula-without-value"])("a workbook with %s is refused, naming the cell", async (name) => {
  await expect(fromWorkbook(name)).rejects.toThrow(/cell [A-Z]\d/);
});

test.each(["chart-sheet", "hidden-sheet"])("a %s is passed over", async (name) => {
  expect(Object.keys((await fromWorkbook(name)).config.rules.units)).toHaveLength(3);
});

const fromText = (text) => {
  const units = new Project({ "u.csv": text }).path("u.csv");
  return loadPlan({ game: "lanes", rules: { units }, agents: { greedy: { type: "greedy" } } });
};

test("thousands may be set off by a space", async () => {
  const { units } = (await fromText("name;hp;attack\na;1 200;2\nb;1\u00a0200,5;2")).config.rules;
  expect(units.a.hp).toBe(1200);
  expect(units.b.hp).toBe(1200.5);
});

test("too many types are counted in full", async () => {
  const rows = Array.from({ length: 2345 }, (_, i) => `t${i},4,2`);
  await expect(fromText(["name,hp,attack", ...rows].join("\n"))).rejects.toThrow(/2,345 unit types .* limit of 2,000/);
});
