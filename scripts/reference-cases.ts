// Checks the built command, and the statistics, against a folder of reference cases.
// Usage: tsx scripts/reference-cases.ts FOLDER [MORE_RECORDS…]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { builtInGames } from "../src/games/registry.js";
import { checkRecord } from "../src/inspect/replay/check-record.js";
import { perft } from "../tests/support/perft.js";
import { checkStatistics } from "../tests/support/statistics-cases.js";

const [folder, ...more] = process.argv.slice(2);
const MOST_NODES = 3e7;
const linesOf = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const inFolder = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
for (const file of [...inFolder.map((name) => join(folder, name)), ...more]) {
  const name = basename(file);
  const cases = linesOf(readFileSync(file, "utf8"));
  const printed = linesOf(
    execFileSync(process.execPath, ["dist/cli.js", "replay", file, "--json"], { encoding: "utf8", maxBuffer: 2 ** 28 }),
  );
  let checks = 0;
  for (const [i, { expect = {}, counts = [], ...record }] of cases.entries()) {
    for (const key of Object.keys(expect)) {
      assert.deepEqual(printed[i][key], expect[key], `${name}:${i + 1}: ${key}`);
      checks++;
    }
    for (const [depth, count] of counts.entries()) {
      if (count > MOST_NODES) continue;
      const game = builtInGames.get(record.game);
      assert(game);
      assert.equal(perft(checkRecord(record, game).state, depth + 1), count, `${name}:${i + 1}: depth ${depth + 1}`);
      checks++;
    }
  }
  assert(checks >= cases.length, `${name}: some cases had nothing to check`);
  console.log(`${name}: all ${checks} values of ${cases.length} cases agree`);
}

console.log(
  `statistics.json: all ${checkStatistics(JSON.parse(readFileSync(join(folder, "statistics.json"), "utf8")))} cases agree`,
);
