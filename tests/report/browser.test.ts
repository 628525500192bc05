import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findProgram, plugin, Project } from "../support/command.js";

const CHROMIUM = findProgram(["chromium", "chromium-browser", "google-chrome"], "the tests that need a browser");
const [SCRIPT, END] = ["<script>alert(1)</script>", "</script><img src=x>"];

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const project = new Project({
    "c.json": {
      game: "lanes",
      games: 60,
      rules: { units: { [SCRIPT]: { hp: 4, attack: 2 }, "</script>": { hp: 5, attack: 1.5 } } },
      agents: { [SCRIPT]: { type: "documented" }, [END]: { type: "greedy" } },
      gate: {
        maxGames: 200,
        checks: [
          { type: "sprt", agent: SCRIPT, opponent: END },
          { type: "range", agent: END, opponent: END, column: "score", min: 0.1 },
        ],
      },
      tune: {
        parameters: {
          [`agents.${SCRIPT}.retreatChance`]: { min: 0, max: 1 },
          [`agents.${SCRIPT}.skipBadSteps`]: [true, false],
        },
        agent: SCRIPT,
        against: [END],
        budget: 1000,
      },
    },
    "mill.json": {
      game: "mill",
      games: 4,
      agents: { a: { type: "greedy" }, b: { type: "random" } },
      sweep: { "rules.stones": [4, 5] },
    },
    "race.json": {
      game: plugin("race.ts"),
      games: 4,
      agents: { a: { type: "random" } },
      sweep: { "rules.goal": [9, 12], randomOpening: [0, 1] },
    },
  });
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    });
    await project.ok("run c.json --out run --seed 2");
    await project.ok("run c.json --out run --csv excel-semicolon");
    await project.ok("report run");
  });
  afterAll(() => browser.close());

  /** Opens a page on a phone, and holds that it asks for nothing, logs nothing, and fits the screen. */
  async function visit(file, look) {
    const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
    const noises = [];
    for (const event of ["console", "pageerror", "dialog"])
      page.on(event, (noise) => noises.push(String(noise.text?.() ?? noise)));
    page.on("request", (request) => request.isNavigationRequest() || noises.push(request.url()));
    await page.goto(pathToFileURL(project.path(file)).href);
    await look(page);
    expect(
      await page.evaluate(
        "[document.scripts.length <= 2, document.images.length, document.documentElement.scrollWidth]",
      ),
    ).toEqual([true, 0, 380]);
    expect(noises).toEqual([]);
    await page.close();
  }

  test("a run's figures are those of the CSV, its tables sort, and names stay text", () =>
    visit("run/report.html", async (page) => {
      const rows = (name) =>
        page
          .locator(`#table-${name} tbody tr`)
          .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
      for (const name of ["summary", "units"]) {
        const written = project
          .csv(`run/${name}.csv`, { delimiter: ";", cast: false })
          .map((row) => Object.values(row).map((cell) => cell.replace(",", ".")));
        expect(await rows(name)).toEqual(written);
      }
      await page.getByText("rounds.csv").click();
      await page.locator("#table-rounds").getByRole("button", { name: "breakthroughs" }).dblclick();
      const counts = (await rows("rounds")).map((row) => Number(row[6]));
      expect(counts).toEqual(counts.toSorted((a, b) => b - a));
      expect(await page.locator("#findings").innerText()).toContain(SCRIPT);
      expect(await page.locator("svg.plot:visible").first().textContent()).toContain("<scr");
    }));

  test("the viewer steps by keys and buttons, with the board, the score and the reasons", () =>
    visit("run/report.html", async (page) => {
      const [{ steps, frames }] = project.json("run/result.json").games;
      await page.keyboard.press("ArrowRight");
      expect(await page.locator("#move").innerText()).toContain(steps[0].move);
      expect(await page.locator("#reasoning").innerText()).toBe(steps[0].notes.join("\n"));
      expect(await page.locator(".piece").count()).toBe(1);
      await page.getByRole("button", { name: "End", exact: true }).click();
      expect(await page.locator("#score").innerText()).toContain(frames.at(-1).points.join(" : "));
      expect(await page.locator(".piece").count()).toBe(16);
    }));

  test.each([
    ["gate c.json --undecided pass", "The path of each test"],
    ["tune c.json", "What each parameter does"],
    ["balance c.json", "How much each feature is missed"],
    ["claims c.json --games 20", "Claim 5"],
    ["compare run", "What changed"],
    ["run mill.json", "The sweep"],
    ["run race.json", "The sweep"],
  ])("the report of %s", async (command, heading) => {
    const out = command.replace(/\W/g, "");
    expect((await project.ok(`${command} --out ${out} --report --quiet`)).stderr).toBe("");
    await visit(`${out}/report.html`, async (page) => {
      expect(await page.locator("section", { hasText: heading }).locator("svg.plot:visible").count()).toBeGreaterThan(
        0,
      );
    });
  });

  test("replay writes the viewer for one game", async () => {
    project.write("game.jsonl", '{"game":"mill","moves":["d2","d6","a1"]}');
    await project.ok("replay game.jsonl --html game.html");
    await visit("game.html", async (page) => {
      await page.getByRole("button", { name: "End" }).click();
      expect(await page.locator(".piece").count()).toBe(3);
    });
    expect(await project.refuses("replay game.jsonl --html c.json")).toContain("in the way");
  });
});
