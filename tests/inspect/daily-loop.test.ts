import { describe, expect, test } from "vitest";

import { loadPlan } from "../../src/config/load.js";

import { lanes } from "../../src/games/lanes/game.js";
import { changesOf, sharedColumns } from "../../src/inspect/compare/changes.js";
import { concludeComparison } from "../../src/inspect/compare/conclusion.js";
import { explainPosition } from "../../src/inspect/explain.js";
import { WINS } from "../../src/runner/tally/measure.js";
import { LANES, Project } from "../support/command.js";
import { matchBetween, playPairs, traced } from "../support/inline.js";
import { THOROUGH } from "../support/tags.js";

const typed = (...types) =>
  Object.fromEntries(
    types.map((type) => [
      type,
      { type, ...(type === "mcts" && { iterations: 30 }), ...(type === "alphabeta" && { depth: 2 }) },
    ]),
  );

describe("replay", () => {
  test.each([
    {
      game: "lanes",
      rules: { turnOrder: "alternating" },
      agents: typed("documented", "greedy", "mcts", "exploiter", "alphabeta", "random"),
    },
    { game: "mill", agents: typed("alphabeta", "greedy", "mcts", "random") },
  ])("plays $game again to the stored moves and row, explanations and all", THOROUGH, async (config) => {
    const names = Object.keys(config.agents);
    const matchups = names.filter((_, i) => i % 2 === 0).map((name, i) => [name, names[2 * i + 1]]);
    const project = new Project({ "c.json": { ...config, matchups, games: 4, records: true } });
    await project.ok("run c.json --out o");
    const records = project
      .read("o/records.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const { number, moves } of records.filter((_, i) => i % 4 === 3)) {
      const { stdout, stderr } = await project.ok(`replay o --game ${number} --explain`);
      expect([...stdout.matchAll(/^ {2}Seat .*?: (.*)/gm)].flatMap(([, turn]) => turn.split("  "))).toEqual(moves);
      expect(stderr).toBe("");
    }
    project.write("o/games.csv", project.read("o/games.csv").replace(/\d+\n/, "999\n"));
    expect((await project.ok("replay o --game 1")).stderr).toMatch(/differs from the stored one: .* not 999/);
  });

  test("reads a move and its capture as one word", async () => {
    const moves = ["a1", "b2", "d1", "d2"];
    const project = new Project({
      "one.jsonl": JSON.stringify({ game: "mill", moves: [...moves, "g1xb2", "f2"] }),
      "two.jsonl": JSON.stringify({ game: "mill", moves: [...moves, "g1", "xb2", "f2"] }),
    });
    expect(await project.answer("replay one.jsonl")).toEqual(await project.answer("replay two.jsonl"));
  });

  test("prints a verdict for each record, and names an illegal move", async () => {
    const record = '{"game":"mill","rules":{"flying":false},"moves":["d2","d6","a1"],"note":1}';
    const project = new Project({
      "r.jsonl": Buffer.from(`\uFEFF${record}\r\n\r\n${record.replace("a1", "d2")}\r\n`, "utf16le"),
    });
    const { stdout, stderr } = await project.exits(2, "replay r.jsonl --json");
    expect(JSON.parse(stdout)).toMatchObject({
      result: "unfinished",
      reason: null,
      toMove: 2,
      legalCounts: [24, 23, 22],
      metrics: [{ stones_left: 9 }, { mills: 0 }],
    });
    expect(stderr).toContain('r.jsonl:3: move 3, "d2", is illegal: d2 is taken');
  });
});

describe("explain", () => {
  test.each(["simultaneous", "alternating"])(
    "under %s, a replayed position includes the move that was played",
    async (turnOrder) => {
      const plan = await loadPlan({ ...LANES, rules: { turnOrder } });
      const duel = await matchBetween("lanes", "documented", "documented", { rules: { turnOrder }, selfPlay: true });
      const steps = [...(await traced(duel, 0)).steps, ...(await traced(duel, 1)).steps].filter(
        (step) => step.typed?.round > 3,
      );
      expect(steps).toHaveLength(20);
      for (const { typed: position, seat, move } of steps) {
        const { explanation } = await explainPosition(plan, { ...position, seat: seat + 1, tries: 400 });
        expect(explanation.turns.map(({ moves }) => moves[0])).toContain(move);
      }
    },
  );

  test("answers in the design's terms", async () => {
    const ask = ["explain", "--round", "5", "--position", "ki23wasser KI32Feuer 44fire 2Basis KI4Basis"];
    const { procedure, turns } = JSON.parse((await new Project().ok([...ask, "--json"])).stdout);
    expect(procedure).toBe("hold-one");
    expect(turns.reduce((sum, { share }) => sum + share, 0)).toEqual(expect.closeTo(1, 9));
    expect((await new Project().ok(ask)).stdout).toMatch(
      /Scan: KI23Wasser KI32Feuer 44Feuer 2Basis KI4Basis[^]*Least useful[^]*bonus \+3, block 0, counter/,
    );
  });

  test.each([
    ["KI23Wasser KI23Feuer", 5, "KI23Feuer: the AI has two units on a3"],
    ["23Waser", 5, 'did you mean "Wasser"?'],
    ["53Feuer", 5, "53Feuer: there is no row 5"],
    ["2Basis KI2Basis", 5, "KI2Basis: lane a can't be both"],
    ["23Feuer", 3, "opening script"],
  ])("refuses %s in round %i", async (position, round, message) => {
    await expect(explainPosition(await loadPlan(LANES), { position, round, seat: 1, tries: 1 })).rejects.toThrow(
      message,
    );
  });
});

describe("compare", () => {
  test("shows what a change of weights did, more tightly pair by pair", THOROUGH, async () => {
    const weights = { "agents.documented.weights": { bonus: 2, block: 1, counter: 3 } };
    const project = new Project({
      "c.json": { ...LANES, games: 8000 },
      "v.json": { ...LANES, games: 8000, variants: { a: {}, b: weights } },
    });
    const change = `--set agents.documented.weights=${JSON.stringify(Object.values(weights)[0])}`;
    for (const flags of [
      "c.json --out o",
      `c.json --out o ${change}`,
      `c.json --out bare --no-games-csv ${change}`,
      "v.json --out v",
    ])
      await project.ok(`run ${flags}`);
    const scoreIn = ({ tables }) => tables.changes.find(({ column }) => column === "score");
    const paired = await project.answer("compare o --out changes");
    expect(paired.differences).toContain("agents.documented.weights.counter: 1 → 3");
    expect(scoreIn(paired)).toMatchObject({ change: expect.closeTo(0.03, 1.8), verdict: "real", method: "paired" });
    expect(scoreIn(paired).change_low).toBeGreaterThan(
      scoreIn(await project.answer("compare o/previous bare")).change_low,
    );
    expect(scoreIn(await project.answer("compare v --variants a b")).change_low).toBe(scoreIn(paired).change_low);
    expect(project.csv("changes/changes.csv")).toEqual(paired.tables.changes);
    const [old, now] = ["o/previous", "o"].map((folder) => project.read(`${folder}/games.csv`).split("\n"));
    expect(paired.firstDifference[1]).toBe(old.findIndex((row, i) => row !== now[i]));
    const againstEach = (await project.answer("compare o v")).tables.changes.filter(({ column }) => column === "score");
    expect(againstEach.map(({ variant, verdict }) => [variant, verdict])).toEqual([
      ["default → a", "real"],
      ["default → b", "same"],
    ]);
    await project.ok(["run", "c.json", "--games", "2", "--out", "self", "--set", 'matchups=[["greedy","greedy"]]']);
    expect(await project.refuses("compare o self")).toContain("no matchup to compare");
    expect(await project.refuses("compare o --out o")).toContain("would replace");
  });

  test("a change of seed alone seldom shows a real change", THOROUGH, async () => {
    const sides = [];
    for (let seed = 0; seed < 200; seed++) {
      sides.push({
        game: lanes,
        matchup: await playPairs(await matchBetween("lanes", "documented", "greedy", { seed }), 0, 50),
      });
    }
    const isAlarm = (before, after) => {
      const changes = changesOf(before, after, sharedColumns(before, after));
      const compared = {
        variant: "default",
        agent: "a",
        opponent: "b",
        games: 100,
        changes,
        doubts: {},
        measure: WINS,
      };
      return concludeComparison([compared], { onlyInOld: [], onlyInNew: [] }, [], "x").details.realChanges > 0;
    };
    // Each run is compared with ten others, which tells 5% from 10% far better than 100 lone comparisons would.
    const alarms = sides.flatMap((side, i) =>
      Array.from({ length: 10 }, (_, step) => isAlarm(side, sides[(i + step + 1) % sides.length])),
    );
    expect(alarms.filter(Boolean).length / alarms.length).toBeLessThan(0.07);
  });
});

describe("play", () => {
  /** Plays to the end by following the hints. */
  async function playThrough(game, flags, opening) {
    const project = new Project();
    const { child, output, done } = project.start(`play ${game} ${flags} --seed 3 --save g.jsonl`, { input: null });
    child.stdout.on("data", () => {
      const [, hint] = /Hint: (.*)\n\n$/.exec(output.stdout) ?? [];
      if (hint) child.stdin.write(`${hint}\nhint\n`);
      else if (output.stdout.endsWith("The game is over.\n\n")) child.stdin.end();
    });
    child.stdin.write(`${opening.join("\n")}\nhint\n`);
    expect((await done).status).toBe(0);
    return { said: output.stdout, verdict: await project.answer("replay g.jsonl") };
  }

  test("Lanes, from seat 2, which sees nothing of a turn until the battle", async () => {
    const { said, verdict } = await playThrough("lanes", "--seat 2", [
      "why",
      "fyre@a1",
      "a1-a2",
      " Fire @ A1",
      "why",
      "undo",
      "moves",
      "help",
    ]);
    expect(said.slice(0, said.indexOf("> fyre"))).not.toMatch(/fire|water|plant/);
    expect(said).toMatch(
      /did you mean "fire"[^]*no unit on a1[^]*documented: \w+@.2[^]*Opening: [^]*Taken back[^]*After round 8 of 8/,
    );
    expect(verdict.result).not.toBe("unfinished");
  });

  test("a unit sheet, with its gold", async () => {
    const project = new Project({ "u.csv": "name,hp,attack,cost\nRat,2,1,1\nBear,9,3,5" });
    const { child, output, done } = project.start("play u.csv --seed 3", { input: null });
    child.stdin.end("Bear@a1\n");
    expect((await done).status).toBe(0);
    expect(output.stdout).toContain("that takes 5 gold");
  });

  test("Mill", async () => {
    const { said, verdict } = await playThrough("mill", "--agent greedy", ["d4", "D2", "d2", "undo", "hnit"]);
    expect(said).toMatch(/no point d4[^]*d2 is taken[^]*Taken back[^]*did you mean "hint"/);
    expect(verdict.result).not.toBe("unfinished");
  });
});
