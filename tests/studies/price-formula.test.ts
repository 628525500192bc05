import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { Stream } from "../../src/contract/rng.js";
import { formulaAnswers } from "../../src/studies/worth/formula-answer.js";
import { formulaToPaste } from "../../src/studies/worth/formula-text.js";
import { priceFormulaOf } from "../../src/studies/worth/formula.js";
import { dealtTableOf } from "../../src/studies/worth/table.js";
import { findProgram, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const around = (value, share = 0.04) => ({ value, low: value * (1 - share), high: value * (1 + share) });
const byRoot = ({ hp, attack }) => 0.44 * Math.sqrt(hp * attack) - 0.1;

function typesOf(count, priceOf, rng = new Stream()) {
  const upTo = (most) => 1 + Math.floor(most * rng.next());
  return Array.from({ length: count }, (_, i) => {
    const stats = { hp: 4 + upTo(50), attack: upTo(12), defense: upTo(9), speed: upTo(9), range: upTo(4) };
    return { name: `u${i}`, stats, fairCost: around(priceOf(stats, i)) };
  });
}

const pasted = (types) => formulaToPaste(priceFormulaOf(types), (stat) => stat);

describe("the fit", () => {
  test.each([
    [byRoot, "=(44*(hp*attack)^(1/2)-10)/100"],
    [({ hp, attack }) => 2 * hp + 10 * attack, "=2*hp+10*attack"],
    [({ hp }) => hp / 4 + 1, "=(25*hp+100)/100"],
    [(stats) => byRoot(stats) + 0.8 * stats.defense, "=(44*(hp*attack)^(1/2)+80*defense-10)/100"],
  ])("finds %s", (priceOf, formula) => expect(pasted(typesOf(30, priceOf))).toBe(formula));

  test("leaves out a stat that hardly counts", () => {
    expect(pasted(typesOf(30, (stats) => byRoot(stats) + 0.01 * stats.speed))).not.toContain("speed");
  });

  test.each([
    ["too few types", typesOf(7, byRoot)],
    ["copies of a few types", [1, 2, 3].flatMap(() => typesOf(4, byRoot))],
    ["vague fair costs", typesOf(30, byRoot).map((type) => ({ ...type, fairCost: around(byRoot(type.stats), 0.2) }))],
    ["elements that decide", typesOf(30, (stats, i) => byRoot(stats) * [0.8, 1, 1.2][i % 3])],
    ["one type that is far off", typesOf(60, (stats, i) => byRoot(stats) * (i === 5 ? 1.6 : 1))],
  ])("offers nothing for %s", (_, types) => expect(priceFormulaOf(types)).toBeUndefined());

  test("seldom finds a formula in prices that have nothing to do with the stats", () => {
    const rng = new Stream();
    const found = Array.from({ length: 200 }, () => priceFormulaOf(typesOf(10, () => 5 + 5 * rng.next(), rng)));
    expect(found.filter(Boolean).length).toBeLessThan(6);
  });
});

const TYPES = typesOf(12, byRoot);

/** The finding for a sheet of these types, whose fair costs are known. */
async function findingFor(head, rowOf) {
  const lines = [head, ...TYPES.map(({ name, stats }) => rowOf(name, stats))];
  const plan = await loadPlan(new Project({ "u.csv": `${lines.join("\n")}\n` }).path("u.csv"));
  const [variant] = plan.variants;
  const table = dealtTableOf(plan, variant.settings);
  const types = table.types.map((type, i) => ({ ...type, fairCost: TYPES[i].fairCost }));
  return formulaAnswers({ plan, variant, table }, { types })[0];
}

const GERMAN = ["Meine Einheiten\n\nEinheit;Kosten;Angriff;LP", (name, { hp, attack }) => `${name};5;${attack};${hp}`];

describe("the finding", () => {
  test("speaks in the user's headers", async () => {
    const { headline } = await findingFor(...GERMAN);
    expect(headline).toBe("A fair cost is about 0.44 times the square root of LP × Angriff, minus 0.1.");
  });

  test("refers to the cells of the first unit", async () => {
    expect((await findingFor(...GERMAN)).advice).toMatch(/row of u0.* =\(44\*\(D4\*C4\)\^\(1\/2\)-10\)\/100$/);
  });

  test("names the stats where one has dice, which count by their mean", async () => {
    const { advice } = await findingFor(
      "name,hp,dmg",
      (name, { hp, attack }) => `${name},${hp},${attack - 1}-${attack + 1}`,
    );
    expect(advice).toMatch(/^Take attack from dmg, by its average\..* =\(44\*\(hp\*attack\)\^\(1\/2\)-10\)\/100$/);
  });

  const soffice = findProgram(["soffice"], "the price formula in LibreOffice");

  test.skipIf(!soffice)("LibreOffice works it out, in English and in German", THOROUGH, async () => {
    const [formula] = /=\S+$/.exec((await findingFor(...GERMAN)).advice);
    const filledDown = (row) => formula.replace(/(?<=[A-Z])4/g, String(row));
    const lines = TYPES.map(({ name, stats }, i) => `${GERMAN[1](name, stats)};${filledDown(4 + i)}`);
    const project = new Project({ "u.csv": [GERMAN[0], ...lines].join("\n") });
    const profile = `-env:UserInstallation=${pathToFileURL(project.path("profile"))}`;
    for (const language of [1033, 1031]) {
      const reading = `--infilter=CSV:59,34,76,1,,${language},false,false,false,false,false,0,true`;
      const writing = ["--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "--outdir", String(language)];
      execFileSync(soffice, [profile, "--headless", reading, ...writing, "u.csv"], {
        cwd: project.folder,
        stdio: "pipe",
      });
      const rows = project.read(`${language}/u.csv`).trim().split("\n").slice(3);
      const values = rows.map((row) => Number(row.split(";")[4].replace(",", ".")));
      expect(values).toEqual(TYPES.map(({ stats }) => expect.closeTo(byRoot(stats), 6)));
    }
  });
});
