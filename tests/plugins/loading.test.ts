import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { plugin, Project, ROOT, SPAWNED } from "../support/command.js";
import { start } from "../support/processes.js";
import { THOROUGH } from "../support/tags.js";

const AGENT = "defineAgent({ create: () => ({ choose: (view, rng) => rng.pick(view.legalMoves()) }) })";
const moduleWith = (code) => `import { defineAgent } from "sparring";\n${code}\nexport default ${AGENT};`;
const using = (file, code) =>
  new Project({
    [file]: code,
    "c.json": {
      game: "mill",
      games: 20,
      moveTimeout: 1,
      agents: { x: { type: `./${file}` }, r: { type: "random" } },
      gate: { maxGames: 400, checks: [{ type: "range", agent: "x", opponent: "r", column: "score", min: 0.05 }] },
    },
  });

test.each([
  ["exits", "process.exit(0);"],
  ["exits from a timer", "setTimeout(() => process.exit(0), 20);"],
  ["waits for ever", "await new Promise(() => {});"],
  ["loops for ever", "for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);"],
])("a module that %s while it loads doesn't pass the gate, and is named", async (_, code) => {
  const { status, stderr } = await using("x.mjs", moduleWith(code)).start("gate c.json").done;
  expect([2, 4].includes(status)).toBe(true);
  expect(stderr).toEqual(expect.stringContaining("x.mjs"));
});

test("a CommonJS module loads", THOROUGH, async () => {
  await using("x.cjs", `const { defineAgent } = require("sparring");\nmodule.exports = ${AGENT};`).ok(
    "run c.json",
    SPAWNED,
  );
});

test("any study warns of an agent whose games don't repeat", async () => {
  const project = using(
    "x.mjs",
    moduleWith("").replace("rng.pick(view.legalMoves())", "view.legalMoves().at(Math.random() < 0.5 ? 0 : -1)"),
  );
  for (const study of ["run", "gate"])
    expect((await project.answer(`${study} c.json`)).warnings.join()).toContain("sparring check");
});

const guess = (rest) =>
  new Project({ "c.json": { game: plugin("guess.mjs"), agents: { r: { type: "random" } }, ...rest } });

test.each([
  ["late leak", "view()"],
  ["short key", "key()"],
])("check finds a %s, in whichever variant", async (flaw, member) => {
  expect(await guess({ sweep: { "rules.flaw": ["none", flaw] } }).refuses("check c.json")).toContain(member);
});

test("check passes a sound game of hidden facts, and play never shows an invented one", async () => {
  const project = guess();
  expect((await project.ok("check c.json")).stderr).toMatch(/\d+ whole games/);
  const { stdout } = await project.ok("play --config c.json --agent r --seed 1", { input: "nod\nnod\n" });
  expect(stdout.includes("2 said")).toBe(true);
  expect(/secret \d/.test(stdout)).toBe(false);
});

test("a program that uses the library keeps its own modules as they are", async () => {
  const project = using(
    "x.ts",
    moduleWith('import "./near.js"; import "./lib"; import { n } from "./n.json"; enum E { a = n }'),
  );
  project.write("near.ts", "export const typed: number = 1;");
  project.write("lib/index.js", "export {};");
  project.write("n.json", { n: 1 });
  project.write("own.js", 'globalThis.found = require("node:path").sep;');
  project.write(
    "host.mjs",
    `const { run } = await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist/index.js")))});
    await run("c.json", { games: 2, workers: 1 });
    await import("./own.js");
    console.log(globalThis.found);`,
  );
  expect(await start(process.execPath, ["host.mjs"], { cwd: project.folder }).done).toMatchObject({
    stdout: "/\n",
    status: 0,
  });
});
