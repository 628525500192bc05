import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

export const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Apart from the tests' other helpers, so that scripts can use it without vitest. */
export const openBrowser = () =>
  chromium.launch({
    executablePath: NAMES.flatMap((name) =>
      (process.env.PATH ?? "").split(":").map((folder) => join(folder, name)),
    ).find(existsSync),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
