// A run that silently starts over gives the same files as one that resumes. Only the games that it plays tell them apart.
import { expect, vi } from "vitest";
import { SELF_PLAY_SEED } from "../../src/engine/judging.js";
import { gamesOf } from "../../src/runner/tally/tally.js";
import { Pool } from "../../src/runner/threads/pool.js";

/** A study's own games that are handed to an executor while a command runs in this process. */
export async function gamesPlayedIn(command, executor = Pool, method = "run") {
  const spy = vi.spyOn(executor.prototype, method);
  try {
    await command();
    const batches = spy.mock.calls
      .flatMap(([jobs]) => jobs)
      .filter(({ examination, spec }) => !examination && spec.seed !== SELF_PLAY_SEED);
    return batches.reduce((sum, { from, to }) => sum + 2 * (to - from), 0);
  } finally {
    spy.mockRestore();
  }
}

/** Those that an unfinished run's last checkpoint covers. There must be some. */
export function gamesStoredIn(project, folder) {
  const { sizes, partial } = project.json(`${folder}/.partial/checkpoint.json`);
  const journal = Buffer.from(project.read(`${folder}/.partial/journal.jsonl`)).subarray(0, sizes["journal.jsonl"]);
  const entries = String(journal)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const games = entries.reduce((sum, entry) => sum + gamesOf(entry.tally ?? entry), gamesOf(partial));
  expect(games).toBeGreaterThan(0);
  return games;
}

/** Resumes the study in `folder`, which must then play only the games that it lacks. */
export async function expectResumed(project, command, folder, ...executor) {
  const stored = gamesStoredIn(project, folder);
  const played = await gamesPlayedIn(() => project.ok(`${command} --out ${folder} --resume`), ...executor);
  expect(played).toBe(project.json(`${folder}/run.json`).timings.games - stored);
}
