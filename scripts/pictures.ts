// Takes the manual's pictures from the real pages. It needs Chromium on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const out = mkdtempSync(join(tmpdir(), "sparring-"));
const sparring = (...args: string[]): unknown =>
  execFileSync(process.execPath, ["dist/cli.js", ...args], { stdio: "ignore" });
sparring("run", "configs/default.json", "--report", "--out", out);
sparring("replay", "docs/pictures/round.jsonl", "--html", join(out, "round.html"));

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const page = await browser.newPage({ viewport: { width: 1100, height: 600 } });
await page.goto(pathToFileURL(join(out, "report.html")).href);
await page.screenshot({ path: "docs/pictures/report.png" });

await page.goto(pathToFileURL(join(out, "round.html")).href);
await page.addStyleTag({ content: ".stage { min-height: 0; padding: 8px } #outcome { display: none }" });
for (const [name, step] of Object.entries({ before: 6, "seat-1": 7, "seat-2": 9, battle: 10 })) {
  await page.getByRole("slider").fill(String(step));
  await page.locator(".stage").screenshot({ path: `docs/pictures/round-${name}.png` });
}
await page.locator(".stage > :first-child").screenshot({ path: "docs/pictures/board.png" });
await browser.close();
rmSync(out, { recursive: true });
