import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lanes } from "../../../src/games/lanes/game.js";
import { opened } from "../../../src/match/opened.js";
import { ask, LANES, plugin, Project } from "../../support/command.js";
import { after, legalTexts } from "../../support/inline.js";
import { fightOut } from "../../support/plain-lanes.js";
import { THOROUGH } from "../../support/tags.js";

const NAMES = ["p", "q", "r"];
const halves = (min, max) => fc.integer({ min, max }).map((n) => n / 2);
const unit = (more) =>
  fc.record(
    {
      hp: halves(1, 24),
      attack: halves(0, 8),
      against: fc.dictionary(fc.constantFrom(...NAMES), halves(0, 4)),
      ...more,
    },
    { requiredKeys: ["hp", "attack", "against"], noNullPrototype: true },
  );
const SKIRMISH = { speed: halves(-2, 2), range: fc.integer({ min: 1, max: 4 }), defense: halves(0, 3) };
const queue = fc.array(fc.constantFrom(...NAMES), { maxLength: 5 });

function trialOf(rules, mine, theirs) {
  const position = [
    ...mine.map((type, i) => `KI2${i + 1}${type}`),
    ...theirs.map((type, i) => `2${i + 1}${type}`),
  ].join(" ");
  return opened(lanes, rules, [], { position, round: 1 }).trial(0);
}

test.each([
  ["counter", {}],
  ["skirmish", SKIRMISH],
])("a %s goes as a slow, literal one does", (battle, stats) => {
  fc.assert(
    fc.property(
      fc.tuple(unit(stats), unit(stats), unit(stats)),
      fc.array(fc.tuple(queue, queue), { minLength: 30, maxLength: 30 }),
      (table, fights) => {
        const rules = lanes.rules.parse({
          battle,
          units: Object.fromEntries(NAMES.map((name, i) => [name, table[i]])),
        });
        for (const [mine, theirs] of fights) {
          const { winner, health } = fightOut(rules, mine, theirs);
          expect(trialOf(rules, mine, theirs)).toMatchObject({ winner, health: expect.closeTo(health, 9) });
        }
      },
    ),
    { numRuns: 80 },
  );
});

test("a skirmish with no further stats is a duel, and billions of exchanges take no time", async () => {
  const duel = await ask("run", LANES);
  const skirmish = await ask("run", LANES, { "rules.battle": "skirmish" });
  expect(skirmish.tables).toEqual(duel.tables);
  const units = { a: { hp: 1e12, attack: 0.001, speed: 1 }, b: { hp: 1e12, attack: 0.001 } };
  expect(after("lanes", "a@a1 b@a1", { battle: "skirmish", units }).heldLanes(0)).toEqual([0]);
});

test("a stat that the battle has no use for is refused, naming the one that has", async () => {
  expect(
    await new Project({ "c.json": LANES }).refuses(
      "check c.json --set rules.battle=duel --set rules.units.fire.speed=2",
    ),
  ).toMatch(/fire\.speed.*"skirmish"/);
});

test("pointsToWin ends the game", () => {
  expect(after("lanes", "water@a1 fire@a1 water@b1 fire@b1", { pointsToWin: 4 }).outcome).toEqual({
    winner: 0,
    reason: "target",
  });
});

test("a loadout is a rule: it follows its agent, holds in a random opening, and goes into records", async () => {
  const agents = { ...LANES.agents, greedy: { type: "greedy", loadout: { actionPoints: 0, units: ["fire"] } } };
  const project = new Project({ "c.json": { ...LANES, agents, randomOpening: 2, records: true, games: 20 } });
  const { units } = (await project.answer("run c.json --out o")).tables;
  expect(
    units.filter(({ side }) => side === "opponent").map(({ deployed, converted_to }) => deployed + converted_to),
  ).toEqual([160, 0, 0]);
  expect(await project.answer("replay o --game 2")).toEqual(await project.answer("replay o/records.jsonl --game 2"));
  expect(
    (await project.answer("balance c.json")).tables.balance
      .filter(({ agent }) => agent === "greedy")
      .map(({ feature }) => feature),
  ).toEqual(["unit:fire", "jump", "convert"]);
  expect(await project.refuses("check c.json --set agents.greedy.loadout.units=[fyre]")).toContain(
    'did you mean "fire"',
  );
  const state = opened(lanes, lanes.rules.parse({}), [agents.greedy.loadout, {}], { moves: ["fire@a1", "water@a1"] });
  expect(legalTexts(state).filter((move) => !move.startsWith("fire@"))).toEqual([]);
});

describe("a battle from a module", () => {
  const config = {
    ...LANES,
    rules: { battle: plugin("battle.mjs"), units: "./u.csv" },
    games: 20,
    records: true,
    moveTimeout: 1,
  };
  const project = new Project({
    "c.json": config,
    "u.csv": "name,hp,attack,Weight,Shields\nlight,1,1,1,1\nheavy,1,1,3,9",
  });
  test("gets its stats from the sheet and its options from a sweep, and every agent sees the cells", async () => {
    const sweep = { "rules.battle.best": [1, 3] };
    project.write("all.json", {
      ...config,
      sweep,
      games: 4,
      agents: { ...LANES.agents, m: { type: "mcts", iterations: 10 }, e: { type: "exploiter", samples: 2 } },
      matchups: [
        ["documented", "greedy"],
        ["m", "e"],
      ],
    });
    expect((await project.answer("run all.json")).answers.map(({ headline }) => headline).join("\n")).toContain(
      "leave out Shields,",
    );
    const ask = (flags) =>
      project.answer(`explain c.json --round 5 --position 21heavy,31heavy,41heavy --tries 20 ${flags}`);
    for (const agent of ["greedy", "documented", "exploiter"]) {
      const { turns } = await ask(`--agent ${agent} --set rules.battle.best=4`);
      expect(turns.filter(({ moves }) => !/@.4$/.test(moves.at(-1)))).toEqual([]);
    }
  });

  test("works in the other commands, and is loaded for a stored game only from a config", THOROUGH, async () => {
    await project.ok("run c.json --out o --report --set rules.casualties=removed");
    expect(await project.answer("replay o --game 2 --config c.json")).toEqual(
      await project.answer("replay o/records.jsonl --game 2 --config c.json"),
    );
    for (const stored of ["o --game 2", "o/records.jsonl"])
      expect(await project.refuses(`replay ${stored}`)).toContain("--config");
    expect((await project.answer("balance c.json")).tables.duels[1]).toMatchObject({ unit: "light", result: "loses" });
    await project.ok("check c.json");
    await project.ok("export c.json --agent documented --out e");
    expect(project.read("e/strategy.md")).toContain("| heavy | heavy | 1 | 1 | 3 |");
  });

  test.each([
    ["throws", "no referee"],
    ["hangs", "moveTimeout"],
    ["mumbles", "must return 0, 1 or null"],
  ])("that %s is exit 4, with the two sides", async (flaw, message) => {
    const { stderr } = await project.exits(4, `run c.json --restart --set rules.battle.flaw=${flaw}`);
    expect(stderr).toMatch(new RegExp(`the battle .*${message}.*given \\w+ on cell \\d.* against \\w+ on cell`));
  });

  test.each([
    ["favours", "both sides alike"],
    ["remembers", "another result the second time"],
  ])("that %s is found by check", async (flaw, message) => {
    expect(await project.refuses(`check c.json --set rules.battle.flaw=${flaw}`)).toContain(message);
  });
});
