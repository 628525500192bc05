import { expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { writtenTurnOf } from "../../src/games/lanes/portable/turn.js";
import { everyDraw } from "../../src/inspect/export/every-draw.js";
import { exportedOf } from "../../src/inspect/export/export.js";
import { LANES, Project } from "../support/command.js";
import { THOROUGH } from "../support/tags.js";

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test("compare needs little memory for each of many matchups", THOROUGH, async () => {
  const agents = Object.fromEntries(upTo(70).map((i) => [`a${i}`, { type: "random" }]));
  const project = new Project({ "c.json": { game: "lanes", rules: { rounds: 3 }, agents, games: 2 } });
  await project.ok("run c.json --out old");
  await project.ok("run c.json --out new --set rules.breakthroughPoints=2");
  const { stdout } = await project.ok("compare old new", { env: { NODE_OPTIONS: "--max-old-space-size=56" } });
  expect(stdout).toContain("Compared pair by pair");
});

test("compare pairs the games of variants that come in another order", async () => {
  const configOf = (rounds) => ({
    ...LANES,
    games: 6,
    sweep: { "rules.rounds": rounds },
    output: { csv: "excel-semicolon" },
  });
  const project = new Project({ "old.json": configOf([4, 5, 6, 7]), "new.json": configOf([7, 5, 4, 6]) });
  for (const name of ["old", "new"]) await project.ok(`run ${name}.json --out ${name}`);
  expect((await project.answer("compare old new")).answers[0].evidence).toContain("No game differs");
});

test("on a full board, the draws of steps that are left out don't multiply", async () => {
  const stuck = { steps: [{ from: "any", jump: "any" }] };
  const ai = { type: "documented", procedures: { stuck }, dispatch: { "0-0": "stuck" } };
  const plan = await loadPlan({ game: "lanes", rules: { lanes: 6, cells: 8, actionPoints: 6 }, agents: { ai } });
  const { rules, agents } = await exportedOf(plan, ["ai"]);
  const position = upTo(6).flatMap((lane) => upTo(8).map((cell) => `KI${lane + 1}${cell}fire`));
  const typed = { round: 5, seat: 0, position: position.join(" ") };
  let tries = 0;
  const turns = everyDraw((rng) => {
    // 48 units tie at each of 6 steps.
    expect(++tries).toBeLessThanOrEqual(6 * 48);
    return [...writtenTurnOf(agents[0][1], rules, typed, rng)].join(" ");
  });
  expect(new Set(turns)).toEqual(new Set(["pass"]));
});
