import { describe, expect, test } from "vitest";
import { plugin, Project } from "../support/command.js";
import { moduleWith } from "../support/own-units.js";
import { THOROUGH } from "../support/tags.js";

const AGENTS = { bold: { skill: 0.75 }, shy: { skill: 0.25 } };
const RUN = "run c.json --workers 1 --out out";

const own = (members, config = {}) =>
  new Project({ "g.mjs": moduleWith(members), "c.json": { game: "./g.mjs", agents: AGENTS, games: 20, ...config } });

describe("a module that plays itself", () => {
  const BY_SKILL = "playGame: async ({ seats, rng }) => ({ winner: rng.next() < seats[0].skill ? 0 : 1 })";

  test("gets its agents as the config has them, and may answer with a promise", async () => {
    const { tables } = await own(BY_SKILL, { games: 1000 }).answer(RUN);
    expect(Math.abs(tables.summary[0].score - 0.75)).toBeLessThan(0.04);
  });

  test("is balanced without a word on moves or half-time", async () => {
    const members =
      'metrics: ["gold"], points: "gold", playGame({ rng }) { const scores = [rng.next(), rng.next()]; return { scores, metrics: scores.map((gold) => ({ gold })) }; }';
    const { answers } = await own(members, { games: 200 }).answer("balance c.json --workers 1");
    expect(answers.find(({ kind }) => kind === "seats").evidence).not.toMatch(/moves|half-time/);
  });

  const WRONG = [
    ["undefined", 'with no valid "winner"; expected 0, 1 or null, or else "scores"'],
    ["{ winner: 2 }", 'with no valid "winner"'],
    ["{ scores: [1] }", 'with no valid "scores"; expected a list of 2, with a number for each seat'],
    ["{ scores: [1, NaN] }", 'with no valid "scores"'],
    ["{ winner: 0, scores: [1, 0] }", 'with both "winner" and "scores"'],
    ["{ winner: 0, metrics: { gold: 1 } }", 'with no valid "metrics"; expected a list of 2'],
    ["{ winner: 0, moves: -1 }", 'with no valid "moves"'],
    ["{ winner: 0, metrics: [{ gold: 1 }, {}] }", `without a number for each seat's "gold"`],
  ];

  test.each(WRONG.map((each, i) => [...each, i]))("is told what is wrong with %s", async (_, why, i) => {
    const members = `metrics: ["gold"], playGame: ({ seats }) => [${WRONG.map(([result]) => result)}][seats[0].wrong]`;
    const { stderr } = await own(members, { agents: { a: { wrong: i } } }).exits(4, RUN);
    expect(stderr).toContain(`from playGame(), ${why}`);
  });

  test.each([
    ["run c.json --set records=true", "needs to see the moves"],
    ["run c.json --set randomOpening=1", "we make no moves in a game that plays itself"],
    ["exploit c.json --agent bold", "needs to see the moves"],
    ["explain c.json --agent bold", "needs to see the moves"],
  ])("refuses %s", async (command, why) => {
    expect(await own(BY_SKILL).refuses(command)).toContain(why);
  });

  test("can't be replayed", async () => {
    const project = own(BY_SKILL);
    await project.ok(RUN);
    expect(await project.refuses("replay out --game 1 --config c.json")).toContain("needs to see the moves");
  });

  test("is checked for luck of its own", async () => {
    const project = own("playGame: () => ({ scores: [Math.random(), 0.5] })");
    expect(await project.refuses("check c.json")).toContain("it calls Math.random");
  });

  test.each([
    ["", "or `playGame` in place of `start`"],
    [`${BY_SKILL}, features: () => []`, "`features` is about moves"],
    [`${BY_SKILL}, units: { hp: 1 }`, "`units` must be the schema of one unit"],
    [`${BY_SKILL}, units: z.object({}), rules: z.object({ deck: z.number() })`, 'the rule "deck" comes by itself'],
    [`${BY_SKILL}, units: z.object({})`, "rules.units: missing; expected the path of a sheet"],
  ])("is refused with the members %s", async (members, why) => {
    expect(await own(members).refuses(RUN)).toContain(why);
  });
});

const POWERS = "Card,Damage\nAnt,1\nBee,2\nCat,3\nDog,4\nElk,5\nFox,30";
const NAMES = ["Ant", "Bee", "Cat", "Dog", "Elk", "Fox"];

describe("a stepped card game", () => {
  const showdown = (rules = {}, first = {}) =>
    new Project({
      "u.csv": POWERS,
      "c.json": {
        game: plugin("showdown.ts"),
        rules: { units: "u.csv", ...rules },
        agents: { a: { type: "random", ...first }, b: { type: "random" } },
        games: 40,
        records: true,
      },
    });

  /** For each game, the cards that each seat laid. */
  async function laid(project) {
    await project.ok(RUN);
    const records = project
      .read("out/records.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return records.map(({ moves }) => [0, 1].map((seat) => moves.filter((_, i) => i % 2 === seat).sort()));
  }

  test("is dealt decks that stay with the seats within a pair, and differ between pairs and seats", async () => {
    const games = await laid(showdown({ deck: 2 }));
    expect(games.filter((_, i) => i % 2 === 0)).toEqual(games.filter((_, i) => i % 2 === 1));
    expect(new Set(games.map(String)).size).toBeGreaterThan(15);
    expect(games.filter(([first, second]) => String(first) === String(second)).length).toBeLessThan(10);
  });

  test("has all types without a deck", async () => {
    expect([...new Set((await laid(showdown())).flat(2))].sort()).toEqual(NAMES);
  });

  test("has a loadout's types in place of a deck, in either seat", async () => {
    const games = await laid(showdown({ deck: 2 }, { loadout: { units: ["Ant", "Fox"] } }));
    expect(new Set(games.map((seats, i) => String(seats[i % 2])))).toEqual(new Set(["Ant,Fox"]));
  });

  test("has the same decks in a record and in a replay", async () => {
    const project = showdown({ deck: 2 });
    const games = await laid(project);
    for (const source of ["out/records.jsonl", "out"]) {
      const { stdout } = await project.ok(`replay ${source} --game 7 --config c.json`);
      for (const card of games[6].flat()) expect(stdout).toContain(card);
    }
  });

  test("passes check, with no need to reseed", async () => {
    expect((await showdown({ deck: 3 }).ok("check c.json")).stderr).toContain("no fault");
  });

  test("gets a worth for each card", async () => {
    const { tables } = await showdown().answer("balance c.json --workers 1 --games 100 --budget 3000");
    expect(tables.worth.filter(({ verdict }) => /strong|dominant/.test(verdict)).map(({ unit }) => unit)).toEqual([
      "Fox",
    ]);
  });

  test.each([
    [{ deck: 7 }, {}, "a deck has different types, and there are only 6"],
    [{}, { loadout: { units: ["Foz"] } }, 'unknown unit type "Foz"; did you mean "Fox"?'],
  ])("refuses %j with %j", async (rules, first, why) => {
    expect(await showdown(rules, first).refuses(RUN)).toContain(why);
  });
});

describe("a command", () => {
  const engine = (answer) => `
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { type, rules, decks } = JSON.parse(line);
      if (type === "game") console.log(JSON.stringify(${answer}));
      else if (type === "hello") console.log("{}");
    });`;
  const SUMS =
    "{ scores: decks.map((deck) => deck.reduce((sum, name) => sum + rules.units[name].power, 0)), reason: decks.join('|') }";
  const UNITS = { seats: 3, units: { power: "number", flying: "boolean?" } };
  const command = (answer, game, config = {}) =>
    new Project({
      "game/e.cjs": engine(answer),
      "game/u.csv": POWERS,
      "game/c.json": {
        game: { command: [process.execPath, "e.cjs"], ...game },
        agents: { a: "easy" },
        games: 20,
        ...config,
      },
    });
  const IN_FOLDER = "run game/c.json --workers 1 --out out";

  test("gets a deck for each of its seats, and a loadout's types in place of one", async () => {
    const agents = { a: { loadout: { units: ["Fox", "Fox", "Ant"] } }, b: {} };
    const project = command(SUMS, UNITS, { rules: { units: "u.csv", deck: 2 }, agents, others: "b" });
    await project.ok(IN_FOLDER);
    expect(project.csv("out/games.csv")[0].reason).toMatch(/^Fox,Fox,Ant\|\w+,\w+\|\w+,\w+$/);
  });

  test("is balanced and mended", THOROUGH, async () => {
    const project = command(SUMS, UNITS, { rules: { units: "u.csv" } });
    const { tables } = await project.answer("balance game/c.json --workers 1 --fix --budget 6000 --out out");
    expect(tables.fixes.find(({ unit }) => unit === "Fox").new).toBeLessThan(30);
    await project.ok("check out/fixed.json");
  });

  test("goes by its winner where it has scores of its own beside that, and gets no decks without units", async () => {
    const project = command("{ winner: decks ? 1 : 2, scores: 'mine' }", {});
    expect((await project.answer(IN_FOLDER)).tables.summary[0].first_seat_score).toBe(0);
  });

  test("is told of a wrong kind of stat", async () => {
    const project = command(SUMS, { units: { power: "int" } });
    expect(await project.refuses(IN_FOLDER)).toContain("game.units.power: expected");
  });
});
