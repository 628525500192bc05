import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { matchOf, setupOf } from "../../src/config/match.js";
import { rebased } from "../../src/config/paths.js";
import { loadPlan } from "../../src/config/plan.js";
import { ROOT } from "../support/command.js";
import { playPairs } from "../support/inline.js";

// The first release played these. A digest changes only when the play of one of its agents is corrected.
const FOLDER = join(ROOT, "tests/fixtures/pinned");
const linesOf = (bytes) =>
  Buffer.from(bytes)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test.each(linesOf(readFileSync(join(FOLDER, "games.jsonl"))))("the same games: $name", async ({ config, digest }) => {
  const plan = await loadPlan(rebased(config, FOLDER, "."));
  const setup = setupOf(plan, plan.config, plan.matchups[0]);
  const { records, tally } = playPairs({ setup, match: await matchOf(setup, plan.catalog) }, 0, config.games / 2, {
    records: true,
  });
  const moves = linesOf(records).map((record) => record.moves);
  const played = [moves, tally.pairs, Object.values(tally.series).map(({ sum }) => sum), tally.ledgers];
  expect(createHash("sha256").update(JSON.stringify(played)).digest("hex").slice(0, 16)).toBe(digest);
});
