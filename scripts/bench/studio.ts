import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openBrowser } from "../../tests/support/chromium.js";
import { COMMAND, duel, median, report, scratch } from "./measure.js";

/** From a slider's event until the page has figures for it. It runs in the page. */
const FOLLOW = `(value) => new Promise((done) => {
  const [slider, live] = [document.querySelector('[aria-label="Counter weight, slider"]'), document.querySelector(".live")];
  const began = performance.now();
  new MutationObserver((_, observer) => (observer.disconnect(), done(performance.now() - began))).observe(live, { attributeFilter: ["data-version"] });
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
})`;

export async function studio(): Promise<void> {
  const file = join(scratch, "studio.json");
  writeFileSync(file, JSON.stringify(duel("lanes", { type: "documented" }, { type: "greedy" }, 2)));
  const server = spawn(process.execPath, [COMMAND, "studio", file, "--no-open"]);
  const address = String(await once(server.stdout, "data")).trim();
  const browser = await openBrowser();
  const page = await browser.newPage();
  const settled = () => page.waitForSelector('.live[aria-busy="false"]');
  await page.goto(`${address}#ai`);
  await settled();
  const times: number[] = [];
  for (let i = 1; i <= 20; i++) times.push(Number(await page.evaluate(`(${FOLLOW})(${1 + i / 10})`)));
  report(
    "Studio: seconds from a slider to a first figure; median and worst",
    [median(times), Math.max(...times)].map((time) => (time / 1000).toFixed(2)).join(", "),
  );

  const megabytes = (): number =>
    Math.round(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024);
  for (let round = 1; round <= 14; round++) {
    for (let i = 0; i < 500; i++)
      await fetch(address.replace("?", "do/edit?"), {
        method: "POST",
        body: JSON.stringify({ path: ["agents", "agent", "weights", "counter"], value: round + i / 100 }),
      });
    const began = performance.now();
    await sleep(100);
    await settled();
    report(
      `Studio: after ${500 * round} quick changes, seconds to a final figure; memory`,
      `${((performance.now() - began) / 1000).toFixed(2)}; ${megabytes()} MB`,
    );
  }
  await browser.close();
  server.kill();
}
