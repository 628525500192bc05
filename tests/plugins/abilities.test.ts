import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { plugin, Project, ROOT } from "../support/command.js";

/** Mill's own code as a user's module, which shares nothing with the built-in game. */
function millAsModule() {
  const contents = `import { mill } from "./src/games/mill/game.ts"; export default { ...mill, name: "morris" };`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    alias: { zod: "sparring" },
    external: ["sparring"],
    write: false,
  }).outputFiles;
  return text;
}

describe("a module that declares what Mill does", () => {
  const config = {
    agents: {
      search: { type: "mcts", iterations: 8 },
      grounded: { type: "random", without: ["flying"] },
      scripted: { type: "script", turns: ["b2", "b4"] },
    },
    start: { moves: ["a1", "a7", "d1", "d7", "g1xa7"] },
    games: 6,
    output: { report: true },
  };
  const project = new Project({
    "morris.mjs": millAsModule(),
    "mill.json": { ...config, game: "mill" },
    "morris.json": { ...config, game: "./morris.mjs" },
  });
  const renamed = (text) => text.replaceAll("morris", "mill");

  beforeAll(async () => {
    for (const name of ["mill", "morris"]) await project.ok(`run ${name}.json --out ${name}`);
  });

  test("passes check", () => project.ok("check morris.json"));

  test("gets the same results", () => expect(project.results("morris")).toEqual(project.results("mill")));

  test("gets the same games for the report's viewer", () => {
    const viewed = (name) =>
      /<script[^>]*application\/json[^>]*>(.*?)<\/script>/s.exec(project.read(`${name}/report.html`))[1];
    expect(viewed("morris")).toContain("places a stone on");
    expect(renamed(viewed("morris"))).toEqual(viewed("mill"));
  });

  test("is played by a person in the same way", async () => {
    const input = ["g4", "hint", "moves", "undo", "quit", ""].join("\n");
    const said = async (name) => (await project.ok(`play --config ${name}.json --seed 3`, { input })).stdout;
    const builtIn = await said("mill");
    expect(builtIn).toContain("Hint:");
    expect(renamed(await said("morris"))).toEqual(builtIn);
  });
});

/** The race, with these further members. */
const raceWith = (members, config = {}) =>
  new Project({
    "game.ts": `import race from ${JSON.stringify(plugin("race.ts"))}; export default { ...race, ${members} };`,
    "c.json": { game: "./game.ts", agents: { a: { type: "random" } }, games: 20, ...config },
  });

test("a module's games can start from a typed position", async () => {
  const positions = `positions: {
    setUp(state, { position }) { state.total = Number(position); },
    handTo(state, seat) { state.toMove = seat; },
    format: (state) => ({ round: 1, position: String(state.total) }),
  }`;
  const project = raceWith(positions, { start: { position: "20", round: 1 } });
  await project.ok("run c.json --out o");
  expect(new Set(project.csv("o/games.csv").map(({ moves }) => moves))).toEqual(new Set([1]));
});

test("a position that a module refuses is refused with its place", async () => {
  const positions = `positions: {
    setUp() { throw new InputError("that is no total"); },
    handTo() {},
    format: () => ({ round: 1, position: "" }),
  }`;
  const project = raceWith(positions, { start: { position: "x", round: 1 } });
  project.write("game.ts", `import { InputError } from "sparring";\n${project.read("game.ts")}`);
  expect(await project.refuses("run c.json")).toMatch(/c\.json:\d+: start\.position: that is no total/);
});

test("a module's duels are in the tables of balance", async () => {
  const duel = { unit: "3", enemy: "1", result: "wins", health_lead: 2 };
  const { tables } = await raceWith(`unitTypes: { duels: () => [${JSON.stringify(duel)}] }`).answer("balance c.json");
  expect(tables.duels).toMatchObject([duel]);
});

test("a module's assumption is mentioned where a config leaves it open", async () => {
  const assumption = { rule: "goal", headline: "We assumed a goal of 21.", advice: "Set it.", evidence: "A guess." };
  const project = raceWith(`design: { assumptions: [${JSON.stringify(assumption)}] }`);
  expect(JSON.stringify(await project.answer("run c.json"))).toContain(assumption.headline);
});

const drawingWith = (scene) => `drawing: {
  layout: () => ({ width: 2, height: 2, lines: [], labels: [], spots: [[1, 1, 0.1]], kinds: [] }),
  scene: () => (${JSON.stringify(scene)}),
  place: () => ({}),
  tell: () => ({ words: "steps" }),
}`;

test.each([
  ["drawing: { layout() {} }", "`drawing.scene`: expected a function"],
  ["splitMoves: true", "`splitMoves`: expected a function"],
  ["shortcuts: { trustd: true }", '`shortcuts`: unknown key "trustd"; did you mean "trusted"?'],
  ["design: { givenRules: [1] }", "`design.givenRules.0`"],
  ["loadout: { deck: [] }", "`loadout` must be a schema"],
  [drawingWith({ caption: "", pieces: [] }), "drawing.scene() gave a wrong result: `signs`"],
  [drawingWith({ caption: "", pieces: [[1, 0]], signs: [] }), "a piece on a spot that drawing.layout() lacks"],
  ["shortcuts: { isLegal: () => false }", "shortcuts.isLegal() and legalMoves() disagree on 1"],
])("check names a wrong declaration (%#)", async (members, message) => {
  expect(await raceWith(members).refuses("check c.json")).toContain(message);
});
