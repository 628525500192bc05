import { extractText } from "unpdf";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { percent } from "../../src/output/numbers.js";
import { CHROMIUM, openBrowser, seriousFaults, visit } from "../support/browser.js";
import { Project } from "../support/command.js";
import { CONFIGS, SCRIPT } from "./configs.js";
import { layoutFaults } from "./layout.js";
import { THOROUGH } from "../support/tags.js";

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const project = new Project(CONFIGS);
  let browser;
  let page;
  beforeAll(async () => {
    browser = await openBrowser();
    page = await browser.newPage();
    await project.ok("run c.json --out run --seed 2");
    await project.ok("run c.json --out run --csv excel-semicolon");
    await project.ok("report run");
  });
  afterAll(() => browser.close());

  const open = (file, look) => visit(page, project.path(file), look);
  const textOf = (selector) => page.locator(selector).first().innerText();
  const printed = async () =>
    (await extractText(new Uint8Array(await page.pdf()), { mergePages: true })).text.replace(/\s+/g, " ");

  test("a run's figures are those of the CSV, its tables sort, and names stay text", () =>
    open("run/report.html", async () => {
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

      for (const part of [".headline", ".chart"]) expect(await textOf(part)).toContain(SCRIPT);
    }));

  test("the viewer steps by move and by round while it has the focus, and tells what happens", () =>
    open("run/report.html", async () => {
      const [{ steps, frames }] = project.json("run/result.json").games;
      await page.keyboard.press("ArrowRight");
      expect(await textOf("#move")).toContain("The start");
      await page.locator("#viewer").press("ArrowRight");
      expect(await textOf("[aria-live] #move")).toMatch(/a new .* unit goes on [a-c]2/);
      expect(await textOf("#reasoning")).toBe(steps[0].notes.join("\n"));
      // Seat 2 sees nothing of that unit, until the battle.
      await page.keyboard.press("ArrowRight");
      expect(await page.locator(".piece").count()).toBe(1);
      expect(await page.locator(".fresh").count()).toBe(1);
      expect(await textOf("[aria-live]")).toEqual(expect.stringContaining("as the mover saw it"));
      const points = [0, 0];
      for (let round = 1; round <= 8; round++) {
        await page.keyboard.press("ArrowDown");
        expect(await page.locator(".piece").count()).toBe(2 * round);
        if (round === 1) expect(await page.locator(".fresh").count()).toBe(2);
        for (const [, seat, first, bonus = 0] of (await textOf("#battle")).matchAll(
          /Seat (\d).*: (\d+) point(?:.*and (\d+) bonus)?/g,
        ))
          points[seat - 1] += Number(first) + Number(bonus);
        expect(await textOf("#score")).toContain(points.join(" : "));
      }
      expect(points).toEqual(frames.at(-1).points);
    }));

  test("the viewer's list chooses another game", () =>
    open("run/report.html", async () => {
      await page.locator(".games summary").click();
      await page.locator(".games button").last().click();
      expect(await textOf(".games")).toBe(project.json("run/result.json").games.at(-1).title);
    }));

  test("a sheet's report begins with how it was read, and its viewer knows the gold", async () => {
    project.write("cards.csv", "Card,Mana Cost,Power,Toughness,Shield\nRat,1,1d4,2,0\nBear,3,2d4,6,1");
    await project.ok("run cards.csv --games 20 --out cards --report");
    await open("cards/report.html", async () => {
      expect(await textOf("body")).toMatch(/hp from Toughness[^]*may matter: Shield[^]*wins \d+% of games/);
      await page.locator("#viewer").press("ArrowRight");
      expect(await textOf("#move")).toContain("for 1 gold");
    });
  });

  const showsTheBest = (tiles) => async (out) => {
    const best = project.csv(`${out}/sweep.csv`).find(({ verdict }) => verdict === "best");
    expect(await textOf(".picture li")).toMatch(
      new RegExp(`counter weight ${best["agents.changed.weights.counter"]}\\b.*\\sbest`),
    );
    expect(await page.locator("td.shade").count()).toBe(tiles);
    if (tiles > 0) expect(await textOf("td.best")).toBe(percent(best.score));
    expect(await printed()).toContain(percent(best.score));
  };

  async function showsFailures(out) {
    const failed = project.csv(`${out}/checks.csv`).filter(({ verdict }) => verdict === "fail");
    const drawn = (await page.locator(".chart:has(.track.bad)").allInnerTexts()).map((text) =>
      text.replace(/\s+/g, " "),
    );
    expect(failed.length).toBe(3);
    expect(drawn).toEqual(
      [
        /^Failed “Beats greedy on points”: .* too low .* at least 30 /,
        /^Failed: .* at least 90% /,
        /^Failed: a unit type is useless .* at most 45% score without peasant \d\d/,
      ].map((text) => expect.stringMatching(text)),
    );
    expect(await printed()).toContain("Beats greedy on points");
  }

  async function tellsNamesApart(out) {
    const paper = await printed();
    for (const { score } of project.csv(`${out}/summary.csv`)) expect(paper).toContain(`score ${percent(score)}`);
    expect(paper).not.toMatch(/Click|Round on/);
    expect(
      await page.locator(".kind i").evaluateAll((all) => all.map((kind) => [kind.textContent, kind.style.background])),
    ).toEqual([
      ["W", "rgb(86, 180, 233)"],
      ["Fe", "rgb(242, 112, 60)"],
      ["Fd", "rgb(255, 176, 138)"],
      ["Ü", "rgb(191, 148, 104)"],
    ]);
  }

  const has = (text) => async () => expect(await textOf("main")).toContain(text);

  test.each([
    ["run one-axis.json", showsTheBest(0)],
    ["run two-axes.json", showsTheBest(9)],
    ["run fine.json", showsTheBest(82)],
    ["run names.json", tellsNamesApart],
    ["gate gate.json", showsFailures, 1],
    ["gate c.json --undecided pass", has("weight of the evidence")],
    ["tune c.json", has("The values in tuned.json")],
    ["balance c.json", has("scores without each")],
    ["claims c.json --games 20", has("What the design claims")],
    ["compare run", has("The change in score")],
    ["run mill.json", has("Stones left: 4 : 4")],
    ["run race.json", has("Seat 1's score when a plays itself")],
  ])("the report of %s can be read at any width", THOROUGH, async (command, look, status = 0) => {
    const out = command.replace(/\W/g, "");
    expect((await project.exits(status, `${command} --out ${out} --report --quiet`)).stderr).toBe("");
    for (const { headline } of project.json(`${out}/result.json`).answers)
      if (!/names|c\.json|compare/.test(command)) expect(headline).not.toMatch(/[([]|Elo|agents\./);
    await open(`${out}/report.html`, async () => {
      expect(await page.evaluate(layoutFaults)).toEqual([]);
      await page.setViewportSize({ width: 1280, height: 800 });
      expect(await page.evaluate(layoutFaults)).toEqual([]);
      await look(out);
      await page.emulateMedia({ colorScheme: command.length % 2 ? "dark" : "light" });
      // The other sweeps have the same parts, and are far smaller.
      if (!command.includes("fine")) expect(await seriousFaults(page)).toEqual([]);
    });
  });

  test("replay writes the viewer for one game, and it marks a mill and the stone taken", async () => {
    project.write("game.jsonl", '{"game":"mill","moves":["a1","b2","d1","d2","g1","xb2"]}');
    await project.ok("replay game.jsonl --html game.html");
    await open("game.html", async () => {
      const counts = () => Promise.all([".piece", ".closed", ".taken"].map((part) => page.locator(part).count()));
      await page.getByRole("button", { name: "End" }).click();
      expect(await counts()).toEqual([4, 0, 1]);
      await page.keyboard.press("ArrowLeft");
      expect(await counts()).toEqual([5, 1, 0]);
    });
    expect(await project.refuses("replay game.jsonl --html c.json")).toContain("in the way");
  });
});
