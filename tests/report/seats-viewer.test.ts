import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, openBrowser, visit } from "../support/browser.js";
import { playedProject, sticks } from "../support/sticks.js";

describe.skipIf(!CHROMIUM)("the viewer", () => {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await openBrowser();
    page = await browser.newPage();
  });
  afterAll(() => browser.close());

  const textOf = (selector) => page.locator(selector).first().innerText();

  /** Looks at the end of the first round of a report's first game. */
  async function watch(players, look) {
    const project = await playedProject(sticks(players), "--report");
    await visit(page, project.path("o/report.html"), async () => {
      await page.locator("#viewer").press("ArrowDown");
      await look(project.json("o/result.json").games);
    });
  }

  test.each([4, 8])("has a round of %i turns, and then every seat's place and points", (players) =>
    watch(players, async ([{ seats, outcome }]) => {
      const best = Math.max(...outcome.scores);
      const first = outcome.scores.indexOf(best);
      expect(await textOf("#outcome")).toContain(`Seat ${first + 1} (${seats[first]})`);
      expect(await textOf("#places li")).toBe(`1st: Seat ${first + 1} (${seats[first]}), with ${best}`);
      expect(await page.locator("#places li").count()).toBe(players);
      expect(await textOf("#score")).toContain(`${outcome.scores.at(-1)} for Seat ${players} (${seats.at(-1)})`);
    }),
  );

  test("has both runs of a solitaire, each with its score", () =>
    watch(1, async ([, { outcome }]) => {
      await page.locator(".games summary").click();
      await page.getByRole("button", { name: "as timid played it" }).first().click();
      await page.locator("#viewer").press("End");
      expect(await textOf("#outcome")).toBe(`The game ends with a score of ${outcome.scores[0]}.`);
      expect(await textOf("#score")).toBe(`Sticks: ${outcome.scores[0]} for Seat 1 (timid)`);
    }));
});
