import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, run } from "../../src/library.js";
import { ROOT } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const CONFIG = join(ROOT, "configs/take6.json");
const summaryOf = async (set) => (await run(CONFIG, { workers: 1, games: 120, set })).tables.summary[0];

describe("an engine from npm", () => {
  test("plays four seats, at which care beats chance", async () => {
    const { score_low, margin_mean_low } = await summaryOf({});
    expect(score_low).toBeGreaterThan(0.5);
    expect(margin_mean_low).toBeGreaterThan(0);
  });

  test("takes its deals from our seed", async () => {
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => summaryOf({ seed, "rules.players": 2 })));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test("keeps the contract", THOROUGH, async () => {
    const notices = [];
    await check(CONFIG, { onNotice: (notice) => notices.push(notice) });
    expect(notices.filter((notice) => notice.includes("no fault"))).toHaveLength(2);
  });
});
