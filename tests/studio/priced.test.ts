import { describe, expect, onTestFinished, test } from "vitest";
import { poolOf } from "../../src/cli/threads.js";
import { verdictInWords } from "../../src/report/charts/verdicts.js";
import { filesOf } from "../../src/studio/beginnings.js";
import { verdicts } from "../../src/studio/live.js";
import { writeGate } from "../../src/studio/take-along.js";
import { Workspace } from "../../src/studio/workspace.js";
import { Project } from "../support/command.js";

const PRICED = "name,hp,attack,cost\nRat,6,2,2\nWolf,19,4,4\nBargain,33,6,3\nBear,33,6,6";

const judgesOf = async (project, config) =>
  JSON.parse((await project.ok(`balance ${config} --games 4 --budget 100 --json`)).stdout).judges;

async function opened() {
  const project = new Project({ "u.csv": PRICED });
  const workspace = await Workspace.open(await filesOf(project.path("u.csv")));
  await workspace.save();
  return { project, workspace, pool: await poolOf() };
}

describe("the studio, on a sheet with prices", () => {
  test("shows the verdicts of the command that it names, which are those of the bare sheet", async () => {
    const { project, workspace, pool } = await opened();
    const looks = verdicts(pool, workspace, new AbortController().signal);
    onTestFinished(() => looks.return());
    const { value: first } = await looks.next();
    const flags = first.command.slice(first.command.indexOf(" --"));
    const [own, bare] = [
      await project.ok(`balance sparring.json${flags} --json`),
      await project.ok(`balance u.csv${flags} --json`),
    ].map(({ stdout }) => JSON.parse(stdout).tables.worth);
    expect(Object.values(first.verdicts).map(({ verdict }) => verdict)).toEqual(own.map(verdictInWords));
    expect(own).toEqual(bare);
    expect(first.verdicts.Bargain.tone).toBe("bad");
  });
});

test("the studio's gate checks the units by the agent of balance, whichever AI is being edited", async () => {
  const project = new Project({ "u.csv": "name,hp,attack\nRat,4,2\nBat,5,2" });
  const workspace = await Workspace.open(await filesOf(project.path("u.csv")));
  await workspace.save();
  await writeGate(workspace, "documented", await poolOf());
  expect(project.json("gate.json").gate.checks.at(-1)).toEqual({ type: "balance", agent: "greedy" });
});

test("in a project from init --from, balance goes by the agent of its gate, the greedy one", async () => {
  const project = new Project({ "u.csv": PRICED });
  await project.ok("init mine --from u.csv");
  const { gate, agents } = JSON.parse((await project.ok("check mine/gate.json")).stdout);
  const [{ agent }] = gate.checks;
  expect(await judgesOf(project, "mine/sparring.json")).toEqual([agent]);
  expect(agents[agent].type).toBe("greedy");
});
