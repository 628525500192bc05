import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, openBrowser, visit } from "../support/browser.js";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { layoutFaults } from "./layout.js";

const EASY = "Computergegner leicht (Frühjahrsfassung)";
const HARD = "Computergegner schwer (Frühjahrsfassung)";
const GREEDY = "Schwierigkeitsprüfungsgegner";
const DRAGON = "Übergroßer Feuerdrachenwächter";

const LONG = {
  name: "Kräftevergleich der Schwierigkeitsstufen für die Frühjahrsveröffentlichung",
  game: "lanes",
  games: 20,
  rules: {
    units: {
      Wasserelementarbeschwörer: { hp: 4, attack: 2, against: { [DRAGON]: 2 } },
      Pflanzenungeheuer: { hp: 4, attack: 2, against: { Wasserelementarbeschwörer: 2 } },
      [DRAGON]: { hp: 4, attack: 6, against: { Pflanzenungeheuer: 2 } },
    },
  },
  agents: {
    [HARD]: { type: "documented" },
    [EASY]: { type: "documented", mistakeRate: 0.5 },
    [GREEDY]: { type: "greedy" },
  },
};
const PAIR = { ...LONG, agents: { [HARD]: LONG.agents[HARD], [GREEDY]: LONG.agents[GREEDY] } };

const CONFIGS = {
  "all.json": LONG,
  "pair.json": PAIR,
  "sweep.json": {
    ...PAIR,
    sweep: { [`rules.units.${DRAGON}.hp`]: [3, 4, 5], "rules.turnOrder": ["simultaneous", "alternating", "fixed"] },
  },
  "claims.json": {
    ...PAIR,
    games: 4,
    variants: { default: {}, "Abwechselnde Zugreihenfolge": { "rules.turnOrder": "alternating" } },
  },
  "gate.json": {
    ...LONG,
    gate: {
      maxGames: 200,
      checks: [
        { type: "sprt", agent: EASY, opponent: GREEDY },
        { type: "range", agent: EASY, opponent: GREEDY, column: "score", min: 0.99 },
        { type: "balance", agent: GREEDY },
      ],
    },
  },
  "tune.json": {
    ...PAIR,
    tune: {
      parameters: { [`agents.${HARD}.retreatChance`]: { min: 0.001, max: 1, log: true } },
      agent: HARD,
      against: [GREEDY],
      budget: 1000,
    },
  },
};

describe.skipIf(!CHROMIUM)("with long names on a phone, no word is broken, cut off or overprinted", () => {
  const project = new Project(CONFIGS);
  let browser;
  let page;
  beforeAll(async () => {
    browser = await openBrowser();
    page = await browser.newPage();
    await project.ok("run all.json --out old --history history.csv");
    await project.ok([
      "run",
      "all.json",
      "--out",
      "new",
      "--history",
      "history.csv",
      "--set",
      `rules.units.${DRAGON}.hp=9`,
    ]);
  });
  afterAll(() => browser.close());

  const expectWhole = (file) =>
    visit(page, project.path(file), async () => {
      await page.setViewportSize({ width: 390, height: 800 });
      expect(await page.evaluate(layoutFaults)).toEqual([]);
    });

  test.each([
    ["run all.json", 0],
    ["run sweep.json", 0],
    ["gate gate.json", 1],
    ["tune tune.json", 0],
    ["balance all.json", 0],
    ["balance pair.json --fix --budget 4000", 0],
    ["claims claims.json", 0],
    ["exploit pair.json --budget 2000", 0],
    ["improve pair.json --budget 4000", 0],
    ["levels pair.json --budget 2000", 0],
    ["compare old new", 0],
  ])("in the report of %s", THOROUGH, async (command, status) => {
    const out = command.replace(/\W/g, "");
    await project.exits(status, `${command} --out ${out} --report`);
    await expectWhole(`${out}/report.html`);
  });

  test("in a history", async () => {
    await project.ok("report history.csv");
    await expectWhole("history.html");
  });
});
