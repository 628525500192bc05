import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { NAMES } from "./chromium.js";
import { findProgram } from "./command.js";

export const CHROMIUM = findProgram(NAMES, "the tests that need a browser");

export { openBrowser } from "./chromium.js";

/** Opens a file on a phone, and holds that it asks for nothing, logs nothing, and fits the screen. */
export async function visit(page, file, look) {
  const noises = [];
  for (const event of ["console", "pageerror", "dialog"])
    page.on(event, (noise) => noises.push(String(noise.text?.() ?? noise)));
  page.on("request", (request) => request.isNavigationRequest() || noises.push(request.url()));
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto(pathToFileURL(file).href);
  expect(
    await page.evaluate("[document.scripts.length <= 2, document.images.length, document.documentElement.scrollWidth]"),
  ).toEqual([true, 0, 360]);
  await look(page);
  expect(noises).toEqual([]);
  await page.removeAllListeners();
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe-core calls serious or critical. */
export async function seriousFaults(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ["violations"], preload: false })`);
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
