import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { sheetOverrides } from "../../src/config/sheet-flags.js";
import { InputError } from "../../src/contract/errors.js";
import { AFFINITIES, STAT_WORDS } from "../../src/games/lanes/sheet/words.js";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { CHART, read, workbookOf } from "./sheets.js";

const LANGUAGES = [
  { header: "Name,Health,Damage,Armor,Cost", names: ["Rat", "Dr. Fume", "C++"], encoding: "windows-1252" },
  { header: "Einheit,Leben,Stärke,Rüstung,Kosten", names: ["Bär", "Große Wölfin", "Phönix"], encoding: "windows-1252" },
  { header: "名前,体力,攻撃力,防御力,コスト", names: ["スライム", "ゴブリン", "竜"], encoding: "shift_jis" },
  { header: "name,hp,attack,def,price", names: ["Лучник", "Рыцарь", "Дракон"], encoding: "windows-1251" },
];

test("a sheet gives the same table however it was saved", THOROUGH, async () => {
  const stat = fc.integer({ min: 1, max: 400 }).map((quarters) => quarters / 4);
  const saving = fc.record({
    language: fc.constantFrom(...LANGUAGES),
    stats: fc.array(fc.tuple(stat, stat, stat, stat), { minLength: 3, maxLength: 3 }),
    separator: fc.constantFrom(",", ";", "\t", "|"),
    form: fc.constantFrom("utf-8", "utf-16", "code page", "workbook"),
    letterCase: fc.constantFrom("toString", "toUpperCase", "toLowerCase"),
    title: fc.constantFrom("", "My units\n\n", "Units,draft 3\n"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    hasDecimalComma: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(
      saving,
      async ({ language, stats, separator, form, letterCase, title, lineEnd, hasDecimalComma }) => {
        const { header, names, encoding } = language;
        const plain = [title + header[letterCase](), ...names.map((name, i) => [name, ...stats[i]].join())].join("\n");
        const separated = plain.replaceAll(",", separator).replaceAll("\n", lineEnd);
        const text = hasDecimalComma && separator !== "," ? separated.replace(/(?<=\d)\./g, ",") : separated;
        const { units } = await (form === "workbook"
          ? read(await workbookOf({ Units: plain }), { name: "u.xlsx" })
          : read(iconv.encode(text, form === "code page" ? encoding : form)));
        const expected = stats.map(([hp, attack, defense, cost], i) => [
          names[i],
          { hp, attack, defense, cost, against: {} },
        ]);
        expect(units).toEqual(Object.fromEntries(expected));
      },
    ),
    { numRuns: 200 },
  );
});

test("any sheet with any options gives a table, or a refusal in our own words", THOROUGH, async () => {
  const known = [...Object.values(STAT_WORDS), ...AFFINITIES].flatMap(({ names }) => names.split(/,\s*/).slice(0, 3));
  const names = ["Tide", "Flame", "Rat", "constructor", "__proto__", "007", "file"];
  const header = fc.constantFrom(...known, ...names, "min dmg", "max dmg", "vs Rat", "takes Tide", "crit %", "");
  const odd = [
    "",
    "-",
    "0",
    "-1",
    "0.5",
    "1.500",
    "1e999",
    "1e30",
    "1e-30",
    "70%",
    "150%",
    "+50%",
    "2d6",
    "0d0",
    "999d999",
    "3-5",
    "5-3",
    "2x",
    "#REF!",
    "melee",
    "Tide/Flame",
  ];
  const number = fc.integer({ min: 1, max: 12 }).map(String);
  const cell = fc.oneof({ arbitrary: number, weight: 6 }, fc.constantFrom(...odd), fc.constantFrom(...names));
  const column = fc.record({
    title: header,
    cells: fc.oneof(
      ...[cell, fc.constantFrom(...odd), fc.constantFrom(...names)].map((each) =>
        fc.array(each, { minLength: 4, maxLength: 4 }),
      ),
    ),
  });
  const option = fc.record({
    flag: fc.constantFrom("column", "ignore", "where"),
    at: fc.nat(),
    key: fc.constantFrom(...Object.keys(STAT_WORDS), "constructor"),
    sum: fc.constantFrom("", "", "+1", "/0"),
    criterion: fc.constantFrom("=1", "<>Rat", ">0", "<=", "="),
  });
  const project = new Project({ "chart.csv": CHART });
  const outcomes = { tables: 0, refusals: 0 };
  await fc.assert(
    fc.asyncProperty(
      fc.array(column, { maxLength: 4 }),
      fc.nat(9),
      fc.array(option, { maxLength: 2 }),
      async (more, kind, options) => {
        const sound = [
          { title: "name", cells: ["Rat", "Tide", "Flame", "Ghost"] },
          { title: "hp", cells: [4, 5, 6, 7] },
          { title: "attack", cells: [1, 2, 3, 4] },
        ];
        const columns = [...sound.filter((_, i) => i !== kind), ...more];
        const rows = [
          columns.map(({ title }) => title),
          ...[0, 1, 2, 3].map((row) => columns.map(({ cells }) => cells[row])),
        ];
        project.write("u.csv", rows.join("\n"));
        const flags = { column: [], ignore: [], where: [], elements: kind > 7 ? project.path("chart.csv") : undefined };
        for (const { flag, at, key, sum, criterion } of options) {
          const title = columns[at % columns.length].title || "A";
          flags[flag].push({ column: `${key}=${title}${sum}`, ignore: title, where: title + criterion }[flag]);
        }
        try {
          await loadPlan(project.path("u.csv"), sheetOverrides(flags));
          outcomes.tables++;
        } catch (error) {
          outcomes.refusals++;
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).not.toMatch(/Invalid input|rules\.units\.|undefined|NaN|\[object/);
        }
      },
    ),
    { numRuns: 1000 },
  );
  expect(outcomes.tables).toBeGreaterThan(100);
  expect(outcomes.refusals).toBeGreaterThan(100);
});
