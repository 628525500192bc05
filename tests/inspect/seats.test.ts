import { beforeAll, describe, expect, test } from "vitest";
import { loadPlan } from "../../src/config/load.js";
import { outcomeInWords, placesInWords } from "../../src/contract/seat-words.js";
import { openDialogue } from "../../src/inspect/play/open.js";
import { Project } from "../support/command.js";
import { jsonLines, playedProject, sticks, stopAt } from "../support/sticks.js";
import { THOROUGH } from "../support/tags.js";

const dialogueOf = async (config, seat) => openDialogue(await loadPlan(config), { seat, config: "c.json" });
const record = (players, moves, more) => JSON.stringify({ game: "sticks", rules: { players }, moves, ...more });

describe.each([1, 4, 8])("with %i seats", (players) => {
  let project;
  let rows;
  beforeAll(async () => {
    project = await playedProject(sticks(players, { records: true }));
    rows = project.csv("o/games.csv");
  });
  const replay = (words) => project.ok(`replay ${words} --config c.json`);

  test("check finds no fault", async () => {
    expect((await project.ok("check c.json")).stderr).toMatch(/sticks\.mjs: no fault in .* 40 whole games/);
  });

  test("the records give the agent's figures in games.csv", async () => {
    const verdicts = jsonLines((await replay("o/records.jsonl --json")).stdout);
    const own = verdicts.filter((_, i) => players > 1 || i % 2 === 0);
    expect(own.map(({ scores }, i) => scores[rows[i].agent_seat - 1])).toEqual(rows.map((row) => row.sticks));
  });

  test("a game from its seed agrees with games.csv, and with its record", async () => {
    const { stdout, stderr } = await replay("o --game 8 --json");
    expect(stderr).toBe("");
    expect(stdout).toBe((await replay("o/records.jsonl --game 8 --json")).stdout);
  });

  test("a game that differs from games.csv is noticed", async () => {
    const [header, ...lines] = project.read("o/games.csv").split("\n");
    const cells = lines[0].split(",").with(header.trim().split(",").indexOf("opponent_sticks"), "77");
    project.write("o/games.csv", [header, cells.join(), ...lines.slice(1)].join("\n"));
    expect((await replay("o --game 1")).stderr).toContain(`opponent_sticks is ${rows[0].opponent_sticks}, not 77`);
  });

  test("replay shows the reasons of the last seat", async () => {
    expect((await replay("o --game 2 --explain")).stdout).toContain(`I have seat ${players} of ${players}`);
  });

  test("a person plays the last seat, and the saved game has the score that they got", THOROUGH, async () => {
    const { stdout } = await project.ok(`play --config c.json --seat ${players} --seed 3 --save mine.jsonl`, {
      input: "stop\n",
    });
    const [, own] = /(?:\(you\), with|a score of) (\d+)/.exec(stdout);
    const [{ scores }] = jsonLines((await replay("mine.jsonl --json")).stdout);
    expect(scores[players - 1]).toBe(Number(own));
  });

  test("explain asks the seat that is to move", async () => {
    const moves = `${"1 stop ".repeat(players - 1)}6`;
    const { stdout } = await project.ok(["explain", "c.json", "--moves", moves, "--tries", "2"]);
    expect(stdout).toContain(`I have seat ${players} of ${players}`);
  });

  test.each(["play --config c.json", "explain c.json --moves 1"])(
    "%s refuses a seat that isn't there",
    async (words) => {
      expect(await project.refuses(`${words} --seat ${players + 1}`)).toContain(
        `--seat: there is no seat ${players + 1}`,
      );
    },
  );
});

test("a solitaire's replay has the agent's run, and then the opponent's", async () => {
  const project = await playedProject(sticks(1, { rules: { target: 9 } }));
  const { stdout } = await project.ok("replay o --game 3 --config c.json");
  const [row] = project.csv("o/games.csv").slice(2);
  const ending = (count) => `The game is ${count >= 9 ? "won" : "lost"}.`;
  expect(stdout.match(/^(Game|The game).*/gm)).toEqual([
    "Game 3: bold, alone",
    ending(row.sticks),
    "Game 3: timid, alone",
    ending(row.opponent_sticks),
  ]);
});

test("a replay seats the stored run's others, with their loadout", async () => {
  const agents = { bold: stopAt(9), timid: stopAt(5), third: stopAt(1, { loadout: { start: 3 } }) };
  const project = await playedProject(sticks(4, { agents, matchups: [["bold", "timid"]], others: "third" }));
  const { stdout, stderr } = await project.ok("replay o --game 3 --config c.json");
  expect(stdout).toContain("Game 3: bold – third – timid – third");
  expect(stderr).toBe("");
});

describe("a record of four seats", () => {
  const MOVES = [2, "stop", 5, "stop", 6, "stop", 5, "stop"];
  const project = new Project({
    "c.json": sticks(4),
    "r.jsonl": record(4, MOVES),
    "open.jsonl": record(4, MOVES.slice(0, 5)),
  });
  const refusal = (more) => {
    project.write("bad.jsonl", record(4, MOVES, more));
    return project.refuses("replay bad.jsonl --config c.json");
  };

  test("ends with the winner and the places", async () => {
    const { stdout } = await project.ok("replay r.jsonl --config c.json");
    expect(stdout.trim().split("\n").slice(-6)).toEqual([
      "Seat 3 wins.",
      "  1st: Seat 3, with 6",
      "  2nd: Seat 2, with 5",
      "  2nd: Seat 4, with 5",
      "  4th: Seat 1, with 2",
      "sticks 2 : 5 : 6 : 5",
    ]);
  });

  test("has one round", async () => {
    expect((await project.ok("replay r.jsonl --config c.json")).stdout.match(/^Round.*/gm)).toEqual(["Round 1"]);
  });

  test("has its places as JSON", async () => {
    expect(await project.answer("replay r.jsonl --config c.json")).toMatchObject({
      result: "third",
      places: [4, 2.5, 1, 2.5],
    });
  });

  test("says who is to move", async () => {
    expect((await project.answer("replay open.jsonl --config c.json")).toMove).toBe(3);
  });

  test("serves as a start, in which each seat has its own loadout", async () => {
    const agents = { bold: stopAt(1), timid: stopAt(1), third: stopAt(1, { loadout: { start: 1 } }) };
    const config = sticks(4, { agents, matchups: [["bold", "timid"]], others: "third", start: "open.jsonl", games: 2 });
    project.write("start.json", config);
    await project.ok("run start.json --out started --workers 1");
    expect(project.csv("started/games.csv").map((row) => row.sticks)).toEqual([2, 5]);
  });

  test("gives a script the turns of any of its seats", async () => {
    project.write("s.json", sticks(4, { agents: { copy: { type: "script", turns: "r.jsonl", seat: 4 } } }));
    expect((await loadPlan(project.path("s.json"))).config.agents.copy.turns).toEqual(["stop"]);
  });

  test("has no fifth seat for a script", async () => {
    project.write("s.json", sticks(4, { agents: { copy: { type: "script", turns: "r.jsonl", seat: 5 } } }));
    expect(await project.refuses("run s.json")).toContain(
      "r.jsonl:1: there is no seat 5; this game has the seats 1 to 4",
    );
  });

  test.each([0, 2, 9])("is refused with %i loadouts", async (count) => {
    expect(await refusal({ loadouts: Array(count).fill(null) })).toContain(
      `bad.jsonl:1: loadouts: it lists ${count}, but with these rules sticks has 4 seats`,
    );
  });

  test("is refused with five names", async () => {
    expect(await refusal({ seats: [..."abcde"] })).toContain("bad.jsonl:1: seats: it lists 5");
  });

  test("is refused with rules for nine", async () => {
    expect(await refusal({ rules: { players: 9 } })).toContain("bad.jsonl:1: rules: sticks has 9 seats");
  });
});

test("a start can't be typed for a seat that isn't there", async () => {
  const start = { position: "KI23Wasser", round: 5, seat: 3 };
  const project = new Project({ "c.json": { game: "lanes", agents: { a: { type: "random" } }, start } });
  expect(await project.refuses("run c.json")).toContain(
    "start.seat: there is no seat 3; this game has the seats 1 and 2",
  );
});

describe("in play", () => {
  test("the agent has all other seats, and each gives its reasons", async () => {
    const dialogue = await dialogueOf(sticks(4), 3);
    await dialogue.answer("stop");
    await dialogue.answer("undo");
    expect(new Set((await dialogue.answer("why")).match(/seat \d of 4/g))).toEqual(
      new Set(["seat 1 of 4", "seat 2 of 4"]),
    );
  });

  test("a lone person has no opponent, but gets hints", async () => {
    const dialogue = await dialogueOf(sticks(1), 1);
    expect(dialogue.greeting()).toContain("You play sticks alone");
    expect(await dialogue.answer("why")).toContain("no opponent");
    expect(await dialogue.answer("hint")).toBe("Hint: roll");
  });
});

test.each([
  [{ scores: [3, 3, 1] }, "Seat 1 (a) and Seat 2 (b) share first place."],
  [{ scores: [3, 3, 3] }, "A draw."],
  [{ winner: null }, "A draw."],
  [{ winner: 2, reason: "out" }, "Seat 3 (c) wins (out)."],
])("%j is told as: %s", (outcome, words) => {
  expect(outcomeInWords(outcome, [..."abc"])).toBe(words);
});

test("a forfeit has places, but no scores to show", () => {
  expect(placesInWords({ scores: [1, 0, 1], reason: "forfeit" }, [..."abc"]).at(-1)).toBe("3rd: Seat 2 (b)");
});

describe("a game that is at fault", () => {
  const broken = (fault) => sticks(4, { rules: { fault }, agents: { any: { type: "random" } } });

  describe.each([
    ["scores", /outcome is \{"scores":\[\d+,\d+,\d+\]\}, but its scores must be a list of 4/],
    ["winner", /outcome is \{"winner":4\}, but its winner must be 0 to 3 or null/],
    ["toMove", /toMove is 4, but must be 0 to 3 or "chance"/],
  ])("in its %s", (fault, cause) => {
    const moves = Array(4).fill([1, "stop"]).flat();
    const project = new Project({ "c.json": broken(fault), "r.jsonl": record(4, moves, { rules: { fault } }) });
    const causeAfter = (place) => new RegExp(`${place}.*${cause.source}`);

    test("stops a run, which names the game", async () => {
      expect((await project.exits(4, "run c.json --workers 1")).stderr).toMatch(
        causeAfter("in game 1 .* the game .*sticks.mjs"),
      );
    });

    test("fails check", async () => {
      expect(await project.refuses("check c.json")).toMatch(causeAfter("sticks.mjs: "));
    });

    test("stops a replay, which names the move", async () => {
      expect((await project.exits(4, "replay r.jsonl --config c.json")).stderr).toMatch(
        causeAfter("r.jsonl:1: after move \\d"),
      );
    });

    test("stops play", async () => {
      await expect((await dialogueOf(broken(fault), 1)).answer("stop")).rejects.toThrow(
        causeAfter('the game "sticks"'),
      );
    });
  });

  test.each([
    ["metric", 'the metric "sticks" is no finite number in metrics(3)'],
    ["evaluate", "evaluate() gave no finite number for the seat 3"],
  ])("in the last seat's %s fails check", async (fault, message) => {
    expect(await new Project({ "c.json": broken(fault) }).refuses("check c.json")).toContain(message);
  });

  test.each([0, 9, 2.5])("with %d seats is refused", async (players) => {
    expect(await new Project({ "c.json": sticks(players) }).refuses("run c.json")).toMatch(
      new RegExp(`c\\.json:\\d+.* rules: sticks has ${players} seats, but a game must have 1 to 8`),
    );
  });

  test("with seats that throw is refused, with the line", async () => {
    expect(await new Project({ "c.json": broken("seats") }).refuses("run c.json")).toMatch(
      /rules: nobody came \(.*sticks\.mjs:\d+\)/,
    );
  });
});

test("check tries an agent in the last of eight seats, and blames no other for it", async () => {
  const agents = { sound: stopAt(9), shy: stopAt(5, { failsIn: 8 }) };
  const project = new Project({ "c.json": sticks(8, { agents, others: "shy" }) });
  expect(await project.refuses("check c.json")).toMatch(/agents\.shy: .*not in this seat/);
});
