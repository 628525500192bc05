import { expect, test } from "vitest";
import { Project, SPAWNED } from "../support/command.js";

const AGENT = "defineAgent({ create: () => ({ choose: (view: State) => first(view.legalMoves()) }) })";
const IMPORTS = 'import { defineAgent, type State } from "sparring"; import { first } from "./first.cjs";';

const projectWith = (source) =>
  new Project({
    "ai.cts": source,
    "first.cts": 'export const first = <T,>(list: T[]): T => list[require("node:path").basename(__dirname) ? 0 : -1];',
    "c.json": { game: "lanes", agents: { ai: { type: "./ai.cts" }, random: { type: "random" } }, games: 2 },
  });

test.each([
  ["export default", `${IMPORTS} export default ${AGENT};`],
  ["export =", `${IMPORTS} export = ${AGENT};`],
  [
    "require",
    `const { defineAgent } = require("sparring"); const { first } = require("./first.cts"); module.exports = ${AGENT};`,
  ],
])("a .cts plug-in with %s plays, without a word from Node", async (_, source) => {
  expect((await projectWith(source).ok("run c.json", SPAWNED)).stderr).not.toContain("Warning");
});

test("its errors have their line", async () => {
  expect(await projectWith('\n\nthrow new Error("broken");').refuses("run c.json", SPAWNED)).toContain(
    "broken (ai.cts:3)",
  );
});
