import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { poolOf } from "../../src/cli/threads.js";
import { openStudio } from "../../src/studio/server.js";
import { CHROMIUM, openBrowser } from "../support/browser.js";
import { Project } from "../support/command.js";
import { sticks } from "../support/sticks.js";
import { THOROUGH } from "../support/tags.js";

describe.skipIf(!CHROMIUM)("the studio", THOROUGH, () => {
  let browser;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  async function opened(players, screen) {
    const project = new Project({ "c.json": sticks(players) });
    const { address, close } = await openStudio(project.path("c.json"), await poolOf());
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(close));
    await page.goto(`${address}#${screen}`);
    return { page, press: (name) => page.getByRole("button", { name, exact: true }).click() };
  }

  test("lets a person take the last of eight seats, shows the places, and tries their moves", async () => {
    const { page, press } = await opened(8, "play");
    await page.getByLabel("Your seat").selectOption("seat 8");
    await press("New game");
    await press("stop");
    await page.getByLabel("Places").getByText("Seat 8 (you)").waitFor();
    expect(await page.getByLabel("Places").locator("li").count()).toBe(8);
    await press("Try my moves 1,000 times");
    await page.getByText("bold beats my-plan").waitFor();
  });

  test("lets a person play alone, with no seat to choose", async () => {
    const { page, press } = await opened(1, "play");
    await press("New game");
    await press("stop");
    await page.getByRole("heading", { name: /^The game ends with a score of [1-6]\.$/ }).waitFor();
    expect(await page.getByLabel("Your seat").count()).toBe(0);
  });

  test("says what a win is among four seats", async () => {
    const { page } = await opened(4, "rules");
    await page.getByText("wins against timid").waitFor();
    expect(await page.locator("main").innerText()).toContain("wins against another where it places above it");
  });
});
