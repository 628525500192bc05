import { describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { matchSpecFrom } from "../../src/config/match-specs.js";
import { executeStudy } from "../../src/engine/execute.js";
import { LANES, Project } from "../support/command.js";
import { expectResumed, gamesPlayedIn } from "../support/resuming.js";

const plan = await loadPlan(LANES);
const spec = matchSpecFrom(plan.config, {}, plan.variants[0].settings, plan.matchups[0]);
const jobOf = (changes = {}) => ({ spec, variant: "default", from: 0, to: 10, ...changes });
const JOBS = [jobOf(), jobOf({ from: 10, to: 20 }), jobOf({ from: 20, to: 30 })];

const studyOf = (jobs) => ({
  name: "exploit",
  files: [],
  async answer(session) {
    const tallies = await session.playAll(jobs);
    return { tables: [], answers: [], warnings: [], display: [], details: { tallies } };
  },
});

/** Options that stop a study once it has played so many games. */
function stoppingAt(games, out) {
  const stop = new AbortController();
  return { out, workers: 1, signal: stop.signal, onProgress: ({ played }) => played >= games && stop.abort() };
}

/** Stops the study of `JOBS` after so many games, and resumes it as one that asks for `jobs`. */
async function resumedAs(jobs, games) {
  const out = new Project().path("o");
  await expect(executeStudy(plan, studyOf(JOBS), stoppingAt(games, out))).rejects.toThrow("aborted");
  const notices = [];
  let details;
  const played = await gamesPlayedIn(async () => {
    const onNotice = (notice) => notices.push(notice);
    ({ details } = await executeStudy(plan, studyOf(jobs), { out, resume: true, workers: 1, onNotice }));
  });
  return { details, played, notices };
}

describe.each([
  ["a finished job", 20],
  ["a job under way", 2],
])("the games of %s", (_, games) => {
  test("answer the same job", async () => {
    const { played, notices } = await resumedAs(JOBS, games);
    expect(played).toBeLessThanOrEqual(60 - games);
    expect(notices).toEqual([]);
  });

  test.each([
    ["other pairs", { from: 30, to: 40 }],
    ["other seats", { spec: { ...spec, agents: spec.agents.toReversed() } }],
    ["more to collect", { collect: { byPair: true } }],
  ])("don't answer one of the same size with %s", async (_, changes) => {
    const jobs = JOBS.with(0, jobOf(changes));
    const { details, played, notices } = await resumedAs(jobs, games);
    expect(played).toBe(60);
    expect(notices).toEqual([expect.stringContaining("starts again")]);
    expect(details).toEqual((await executeStudy(plan, studyOf(jobs), { workers: 1 })).details);
  });
});

test("a run that broke on a limit keeps its games under a wider one", async () => {
  const project = new Project({ "c.json": { ...LANES, maxMoves: 41 } });
  await project.exits(4, "run c.json --out o");
  await expectResumed(project, "run c.json --set maxMoves=1000 --set moveTimeout=99", "o");
});
