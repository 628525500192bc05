import { extractText } from "unpdf";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tableOf } from "../../src/contract/table.js";
import { reportOf } from "../../src/report/report.js";
import { fairBand } from "../../src/report/sections/worth.js";
import { ALL_ROWS, readStored } from "../../src/store/read-result.js";
import { costCuts, USUAL_LIMITS } from "../../src/studies/worth/verdicts.js";
import { CHROMIUM, openBrowser, seriousFaults, visit } from "../support/browser.js";
import { Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";
import { layoutFaults } from "./layout.js";
import { TABLES } from "./worth-tables.js";

const project = new Project({
  "u.csv": "name,hp,attack,cost\nRat,6,2,10\nWolf,19,4,20\nBargain,33,6,15\nBear,33,6,30",
});
let played;
beforeAll(async () => {
  await project.ok("balance u.csv --games 20 --budget 2000 --out o --report");
  played = (await readStored(project.path("o"), ALL_ROWS)).result;
});

/** The report of that run, with other types in it. */
function reportWith(rows, details = {}, more = []) {
  const tables = played.tables.map((table) => (table.name === "worth" ? tableOf("worth", rows) : table));
  const own = { ...played.details, priceSteps: { default: rows[0].cost === null ? 0 : 1 }, ...details };
  return reportOf({ ...played, tables: [...tables, ...more], details: own, games: [] });
}

test.each([
  [2, 1],
  [10, 1],
  [10, 5],
  [1000, 50],
])("the band at a cost of %d, in steps of %d, ends where the verdicts change", (cost, step) => {
  const [, low, high] = costCuts({ kind: "priced", step }, cost, USUAL_LIMITS);
  expect(fairBand(cost, { ...USUAL_LIMITS, step })).toEqual({ low, high });
});

test("a result knows the steps of its prices", () => expect(played.details.priceSteps).toEqual({ default: 5 }));

test("a dealt type isn't drawn among the features that were forbidden", () => {
  const charts = project.read("o/report.html").match(/<figure[^]*?<\/figure>/g);
  expect(charts.find((chart) => chart.includes("greedy scores without each"))).not.toContain("Bargain");
});

test.each([
  ["odd verdicts", "Not drawn, for want of a fair cost: Ghost."],
  ["odd verdicts", 'class="spot bad raised" title="Swarm'],
  ["tiers", "Not drawn, for want of a tier: Stray."],
  ["costs from 0 to 5,000", 'class="spot bad raised" title="Wisp'],
])("the chart of %s has: %s", (name, text) => expect(reportWith(TABLES[name])).toContain(text));

test("where no type has a fair cost, there is no empty chart", () => {
  const rows = TABLES["three types"].map((row) => ({ ...row, fair_cost: null, verdict: "inconclusive" }));
  expect(reportWith(rows)).not.toContain('class="field scatter');
});

test.each([
  ["fixed", "The fix"],
  ["fairer", "The fix, which leaves some types off"],
  ["not fixed", "The nearest table, which is not surely fair"],
])("a table that is %s is headed: %s", (outcome, heading) => {
  const fixes = tableOf("fixes", [{ unit: "Recruit", stat: "cost", old: 2, new: 4 }]);
  expect(reportWith(TABLES["three types"], { outcome }, [fixes])).toContain(`<h2>${heading}</h2>`);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await openBrowser();
    page = await browser.newPage();
  });
  afterAll(() => browser.close());

  function open(name, look) {
    project.write("made.html", reportWith(TABLES[name]));
    return visit(page, project.path("made.html"), look);
  }

  test("a type that is too cheap is named, and lies above the band, in which a fair one lies", () =>
    visit(page, project.path("o/report.html"), async () => {
      const isInBand = (name) =>
        page.locator(`.spot[title^="${name}"]`).evaluate(({ style, offsetParent }) => {
          const point = { x: parseFloat(style.left), y: 100 - parseFloat(style.bottom) };
          return offsetParent.querySelector(".band").isPointInFill(point);
        });
      expect(await page.locator(".picture").innerText()).toContain("Bargain");
      expect(await isInBand("Bargain")).toBe(false);
      expect(await isInBand("Bear")).toBe(true);
    }));

  test("the table sorts by the figures, also on a phone", () =>
    open("costs from 0 to 5,000", async () => {
      await page.locator(".sortable").getByRole("button", { name: "fair cost" }).click();
      const sorted = TABLES["costs from 0 to 5,000"].toSorted((a, b) => a.fair_cost - b.fair_cost);
      expect(await page.locator(".sortable tbody th").allInnerTexts()).toEqual(sorted.map(({ unit }) => unit));
    }));

  test("every outlier is named or counted", () =>
    open("a thousand types", async () => {
      const named = await page.locator(".picture .outlier:visible").count();
      const [, listed, rest] = /names: (.*)\. The table names the other (\d+)/.exec(
        await page.locator(".picture").innerText(),
      );
      const outliers = TABLES["a thousand types"].filter(({ verdict }) => verdict !== "fair");
      expect(named + listed.split(";").length + Number(rest)).toBe(outliers.length);
    }));

  test.each(Object.keys(TABLES))("with %s, no word is broken, cut off or overprinted", THOROUGH, (name) =>
    open(name, async () => {
      // A thousand rows are like the forty of another table, and slow to check.
      await page.evaluate(`document.querySelector("details:has(.sortable)")?.remove()`);
      for (const width of [360, 530, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate(layoutFaults)).toEqual([]);
      }
    }),
  );

  test.each(["light", "dark"])("axe finds no serious fault in the %s page", THOROUGH, (colorScheme) =>
    open("odd verdicts", async () => {
      await page.emulateMedia({ colorScheme });
      expect(await seriousFaults(page)).toEqual([]);
    }),
  );

  test("on paper, an outlier is named in the chart and in the table", THOROUGH, () =>
    open("tiers", async () => {
      const { text } = await extractText(new Uint8Array(await page.pdf()), { mergePages: true });
      expect(text.match(/Paper Dragon/g)).toHaveLength(2);
    }),
  );
});
