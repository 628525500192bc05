import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { matchSpecOf } from "../../src/config/match-specs.js";
import { rebased } from "../../src/config/named-files.js";
import { loadPlan } from "../../src/config/load.js";
import { matchOf } from "../../src/runner/prepare.js";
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
  const spec = matchSpecOf(plan, plan.config, plan.matchups[0]);
  const { files, tally } = await playPairs({ spec, match: await matchOf(spec, plan.catalog) }, 0, config.games / 2, {
    collect: { records: true, ledgers: true },
  });
  const moves = linesOf(files["records.jsonl"]).map((record) => record.moves);
  const played = [moves, tally.pairs, Object.values(tally.series).map(({ sum }) => sum), tally.ledgers];
  expect(createHash("sha256").update(JSON.stringify(played)).digest("hex").slice(0, 16)).toBe(digest);
});
