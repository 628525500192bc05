import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, run } from "../../src/library.js";
import { ROOT } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const CONFIG = join(ROOT, "configs/take6.json");

describe("an engine from npm", () => {
  test("plays four seats, at which care beats chance", async () => {
    const [{ score_low, margin_mean_low }] = (await run(CONFIG, { workers: 1, games: 60 })).tables.summary;
    expect(score_low).toBeGreaterThan(0.5);
    expect(margin_mean_low).toBeGreaterThan(0);
  });

  test("takes its deals from our seed", async () => {
    const { tables } = await run(CONFIG, { workers: 1, games: 4, set: { variants: { first: {}, again: {} } } });
    expect({ ...tables.summary[1], variant: "first" }).toEqual(tables.summary[0]);
  });

  test("keeps the contract", THOROUGH, async () => {
    const notices = [];
    await check(CONFIG, { onNotice: (notice) => notices.push(notice) });
    expect(notices.filter((notice) => notice.includes("no fault"))).toHaveLength(2);
  });
});
