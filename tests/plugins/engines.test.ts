import { chmodSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { plugin, Project, SPAWNED, until } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const engine = (habit) => [process.execPath, plugin("engine.cjs"), habit];
const asBot = (command, more) => ({
  game: "lanes",
  rules: { units: { Bär: { hp: 6, attack: 1 }, Mönch: { hp: 4, attack: 2 } } },
  agents: { bot: { type: "process", command, ...more }, random: { type: "random" } },
});
const asGame = (command, more) => ({ game: { command, ...more }, agents: { a: { name: "Bär" }, b: { name: "Bär" } } });
const RUN = "run c.json --games 2 --workers 1 --out o";

function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe.each([
  ["a bot", asBot],
  ["a game in another process", asGame],
])("%s", (_, configOf) => {
  const projectOf = (habit) => new Project({ "c.json": configOf(engine(habit)) });

  test("may greet, which goes to stderr", async () => {
    expect((await projectOf("greets").ok(RUN, SPAWNED)).stderr).toContain("Engine v4.2 - starting");
  });

  test("may take longer to start than to move", THOROUGH, async () => {
    await projectOf("slow").ok(`${RUN} --set moveTimeout=1`);
  });

  test("has only moveTimeout once it has answered", async () => {
    const { stderr } = await projectOf("tires").exits(4, `${RUN} --set moveTimeout=0.3`);
    expect(stderr).toContain("gave no answer within 0.3 s (moveTimeout); is its output flushed");
  });

  test("is stopped if it never gets past its greeting", async () => {
    const env = { SPARRING_START_SECONDS: "0.2" };
    const { stderr } = await projectOf("only-greets").exits(4, `${RUN} --set moveTimeout=0.3`, { env });
    expect(stderr).toContain("0.3 s (moveTimeout) and the 0.2 s that it has to start");
  });

  test("ends when we are killed, though it no longer reads", async () => {
    const project = projectOf("deaf");
    const { child } = project.start(RUN);
    await until(() => project.has("pid.txt") && project.read("pid.txt") !== "");
    const pid = Number(project.read("pid.txt"));
    child.kill("SIGKILL");
    try {
      await until(() => !isAlive(pid));
    } finally {
      if (isAlive(pid)) process.kill(pid, "SIGKILL");
    }
  });

  test.each([
    ["./crlf.py", "its first line ends as on Windows (CRLF)"],
    ["./crlf.py/bot", "a part of that path is a file, not a folder"],
    ["./orphan.sh", "it needs /no/such/shell, which isn't there"],
    ["./plain.sh", "chmod +x"],
    ["plain.sh", 'write "./plain.sh"'],
    ["./folder", "it is a folder"],
    ["./nothing", "there is no such program"],
  ])("that is %s can't be started, and the error has the cause but no argument", async (program, cause) => {
    const project = new Project({
      "c.json": configOf([program, "--api-key=hunter2"]),
      "crlf.py": "#!/usr/bin/env python3\r\nprint()\r\n",
      "orphan.sh": "#!/no/such/shell\n",
      "plain.sh": "#!/bin/sh\n",
      "folder/file": "",
    });
    for (const name of ["crlf.py", "orphan.sh"]) chmodSync(project.path(name), 0o755);
    const { stderr } = await project.exits(4, RUN);
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain("hunter2");
  });

  test("names the folder that it lacks", async () => {
    const project = new Project({ "c.json": configOf(engine("plain"), { $folder: "./gone" }) });
    expect((await project.exits(4, RUN)).stderr).toMatch(/there is no folder .*gone/);
  });
});

describe("names that aren't ASCII", () => {
  test("reach a bot that reads another encoding", async () => {
    await new Project({ "c.json": asBot(engine("latin1")) }).ok(RUN);
  });

  test("reach a game that reads another encoding", async () => {
    const project = new Project({ "c.json": asGame(engine("latin1")) });
    await project.ok(RUN);
    expect(project.csv("o/games.csv")[0].reason).toBe("Bär");
  });

  test("must come back in UTF-8", async () => {
    const project = new Project({ "c.json": asBot(engine("answers-in-latin1")) });
    expect((await project.exits(4, RUN)).stderr).toContain("answers must be in UTF-8");
  });
});

test("a script that can't be started forfeits no game, but stops the run", async () => {
  const project = new Project({
    "c.json": asBot(["./crlf.py"], { onFault: "forfeit" }),
    "crlf.py": "#!/usr/bin/env python3\r\n",
  });
  chmodSync(project.path("crlf.py"), 0o755);
  expect((await project.exits(4, RUN)).stderr).toContain("CRLF");
});
