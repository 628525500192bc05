import { expect, test } from "vitest";
import { LANES, Project } from "../support/command.js";

const recordOf = (move, number) => JSON.stringify({ game: "lanes", number, seats: ["you", "x"], moves: [move] });
const MOVES = ["fire@a1", "water@b2", "plant@c3"];

function projectOf(records, choice = {}) {
  const agents = { me: { type: "script", turns: "./g.jsonl", ...choice } };
  return new Project({ "g.jsonl": records.join("\n"), "c.json": { ...LANES, agents } });
}
const saved = MOVES.map((move) => recordOf(move));
const turnsOf = async (project) => JSON.parse((await project.ok("check c.json")).stdout).agents.me.turns;

test("a script says that it plays the last of several records, and how to choose one", async () => {
  const { stderr } = await projectOf(saved).ok("run c.json --games 2");
  expect(stderr).toContain('g.jsonl has 3 records, and a script plays the last, game 3; choose one with "game"');
});

test.each([
  ["there is only one", saved.slice(0, 1), {}],
  ["one is chosen", saved, { game: 3 }],
])("it says nothing where %s", async (_, records, choice) => {
  expect((await projectOf(records, choice).ok("check c.json")).stderr).not.toContain("warning");
});

test("a record is chosen by its place", async () => {
  expect(await turnsOf(projectOf(saved, { game: 2 }))).toEqual(["water@b2"]);
});

test("a record that has a number is chosen by that", async () => {
  const numbered = MOVES.map((move, i) => recordOf(move, 11 + i));
  expect(await turnsOf(projectOf(numbered, { game: 11 }))).toEqual(["fire@a1"]);
});

test("a record that isn't there is refused", async () => {
  expect(await projectOf(saved, { game: 4 }).refuses("check c.json")).toContain("has no game 4; its first is 1");
});
