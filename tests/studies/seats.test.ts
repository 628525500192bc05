import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { doubtAbout } from "../../src/engine/evidence.js";
import { estimate } from "../../src/runner/tally/figures.js";
import { judgeSeats } from "../../src/studies/balance/seats.js";
import { looks } from "../../src/studies/gate/check.js";
import { plugin, Project, ROOT } from "../support/command.js";
import { matchBetween, playPairs } from "../support/inline.js";
import { expectResumed } from "../support/resuming.js";
import { THOROUGH } from "../support/tags.js";

const STICKS = join(ROOT, "configs/sticks.ts");
const stopAt = (at) => ({ type: join(ROOT, "configs/stop-at.ts"), at });
const agents = { bold: stopAt(9), timid: stopAt(5) };
const sticks = (players, rest) => ({ game: STICKS, rules: { players }, agents, games: 240, ...rest });

const RAFFLE = plugin("raffle.mjs");
const says = (move) => ({ type: plugin("says.mjs"), move });
const raffle = (rules, rest) => ({ game: RAFFLE, rules, agents: { a: { type: "random" } }, games: 240, ...rest });

const projectOf = (config) => new Project({ "c.json": config });
const asked = (command, config, status) => projectOf(config).answer(`${command} c.json --workers 1`, status);
const gated = (config, check, maxGames = 4000) => ({ ...config, gate: { maxGames, checks: [check] } });
const tallyOf = async (duel, games, from = 0, collect = {}) =>
  (await playPairs(duel, from, from + games / 2, { collect })).tally;

describe("sticks", () => {
  test("bold scores 0.84 against timid", async () => {
    const { tables } = await asked("run", sticks(4, { games: 4800 }));
    expect(Math.abs(tables.summary[0].score - 0.84)).toBeLessThan(0.015);
  });

  test("bold comes first in 79% among timid ones", async () => {
    const { tables } = await asked("run", sticks(4, { games: 4800, others: "timid" }));
    expect(Math.abs(tables.summary[0].first_place_rate - 0.79)).toBeLessThan(0.018);
  });

  test.each([1, 4, 8])("the order of a matchup doesn't matter with %i seats", async (players) => {
    const matchups = [
      ["bold", "timid"],
      ["timid", "bold"],
    ];
    const [one, other] = (await asked("run", sticks(players, { matchups, games: 224 }))).tables.summary;
    expect([one.wins, one.draws, one.sticks_mean]).toEqual([other.losses, other.draws, other.opponent_sticks_mean]);
  });

  test("variants may differ in their seats, and each has only the figures that mean something", async () => {
    const { tables } = await asked("run", sticks(4, { sweep: { "rules.players": [1, 2, 4] } }));
    const filled = (column) => tables.summary.map((row) => row[column] !== null);
    expect(filled("first_seat_score")).toEqual([false, true, false]);
    expect(filled("place_mean")).toEqual([false, true, true]);
    expect(filled("own_score_mean")).toEqual([true, false, false]);
    expect(tables.places.map(({ seat }) => seat)).toEqual([1, 1, 2, 1, 2, 3, 4]);
  });

  test("the places of two seats follow from the score", async () => {
    const { summary, places } = (await asked("run", sticks(2, { swapSeats: false }))).tables;
    const [{ score, first_place_rate, place_mean }] = summary;
    expect(first_place_rate).toBe(score);
    expect(place_mean).toBeCloseTo(2 - score, 5);
    expect(places[1].first_place_rate).toBeCloseTo(1 - score, 5);
  });

  test("games.csv adds up to summary.csv", async () => {
    const project = projectOf(sticks(4));
    await project.ok("run c.json --out o --workers 1");
    const games = project.csv("o/games.csv");
    const mean = (column) => games.reduce((sum, row) => sum + row[column], 0) / games.length;
    expect(mean("first_place")).toBeCloseTo(project.csv("o/summary.csv")[0].first_place_rate, 5);
    expect(mean("agent_place")).toBeCloseTo(project.csv("o/summary.csv")[0].place_mean, 5);
    expect(games.filter(({ others }) => others === "bold")).toHaveLength(120);
  });

  test.each([1, 4])("the timeline of %i seats ends with each contestant's own sticks", async (players) => {
    const project = projectOf(sticks(players, { games: 24 }));
    await project.ok("run c.json --out o --timeline --workers 1");
    const sticksIn = ({ sticks, opponent_sticks }) => [sticks, opponent_sticks];
    const last = new Map(project.csv("o/timeline.csv").map((row) => [row.game, sticksIn(row)]));
    expect([...last.values()]).toEqual(project.csv("o/games.csv").map(sticksIn));
  });

  test.each([1, 2])('"others" gets a warning with %i seats', async (players) => {
    const { stderr } = await projectOf(sticks(players, { others: "timid" })).ok("run c.json --workers 1");
    expect(stderr).toContain("none is left for timid");
  });

  test("compare finds that an agent which plays alone has got better", async () => {
    const project = projectOf(sticks(1, { agents: { bold: stopAt(5) } }));
    await project.ok("run c.json --out old --workers 1");
    await project.ok("run c.json --out new --workers 1 --set agents.bold.at=8");
    expect((await project.answer("compare old new")).answers[1].headline).toMatch(/on average, a real rise/);
  });

  test("levels says why it needs an opponent", async () => {
    expect(await projectOf(sticks(1)).refuses("levels c.json")).toContain("sticks has one seat");
  });
});

describe.each([
  { players: 4, maxMoves: 29 },
  { players: 1, maxMoves: 11 },
])("$players seats give the same files", ({ players, maxMoves }) => {
  const matchups = ["timid", "bold"].map((opponent) => ["bold", opponent]);
  const project = projectOf(sticks(players, { matchups, games: 600, output: { timeline: true } }));
  const whole = async () => {
    if (!project.has("whole")) await project.ok("run c.json --out whole --workers 1");
    return project.results("whole");
  };

  test("on other workers", THOROUGH, async () => {
    await project.ok("run c.json --out two --workers 2");
    expect(project.results("two")).toEqual(await whole());
  });

  test("in shards", async () => {
    for (const i of [1, 2, 3]) await project.ok(`run c.json --shard ${i}/3 --out s${i} --workers 1`);
    await project.ok("merge s1 s2 s3 --out merged");
    expect(project.results("merged")).toEqual(await whole());
  });

  test("after a resume", async () => {
    await project.exits(4, `run c.json --out broken --workers 1 --set maxMoves=${maxMoves}`);
    await expectResumed(project, "run c.json --workers 1", "broken");
    expect(project.results("broken")).toEqual(await whole());
  });
});

describe("equal agents", () => {
  const SAMPLES = 300;

  // Of 300, about 15 miss. Intervals that were a quarter too narrow would miss 42 times, and ones half too wide once.
  test.each([
    { seats: 3, games: 240 },
    { seats: 8, games: 448 },
  ])(
    "have intervals that hold the even figures of $seats seats 95 times in 100",
    THOROUGH,
    async ({ seats, games }) => {
      const duel = await matchBetween(RAFFLE, "random", "random", { rules: { players: seats }, selfPlay: true });
      const truths = { score: 0.5, first_place_rate: 1 / seats, place_mean: (seats + 1) / 2 };
      const tallies = [];
      for (let seed = 0; seed < SAMPLES; seed++)
        tallies.push(await tallyOf({ ...duel, match: { ...duel.match, seed } }, games));
      for (const [column, truth] of Object.entries(truths)) {
        const misses = tallies
          .map((tally) => estimate(tally, column))
          .filter(({ low, high }) => truth < low || truth > high);
        expect(misses.length, column).toBeGreaterThan(3);
        expect(misses.length, column).toBeLessThan(27);
      }
    },
  );

  test("share the first places exactly, on the same luck", async () => {
    const [row] = (await asked("run", sticks(4, { agents: { a: stopAt(8), b: stopAt(8) }, games: 1200 }))).tables
      .summary;
    expect(row.score).toBe(0.5);
    expect(row.first_place_rate).toBeCloseTo(0.25, 1);
  });
});

describe("the seats", () => {
  const verdictOf = async (rules, games, bias = 0.05) => {
    const duel = await matchBetween(RAFFLE, "random", "random", { rules, selfPlay: true });
    const { verdict, sure } = judgeSeats(await tallyOf(duel, games), bias, "default", "a", () => null);
    return sure ? verdict : `${verdict}?`;
  };

  test("of a fair game are fair", async () => expect(await verdictOf({}, 9600)).toBe("fair"));
  test("aren't called fair on few games", async () => expect(await verdictOf({}, 480)).toBe("inconclusive?"));
  test("show an edge", async () => expect(await verdictOf({ lucky: 3, edge: 1.5 }, 4800)).toBe("favours seat 3"));
  test("may have that edge under a wider limit", async () =>
    expect(await verdictOf({ lucky: 3, edge: 1.5 }, 4800, 0.25)).toBe("fair"));
  test("show a handicap", async () =>
    expect(await verdictOf({ players: 8, lucky: 8, edge: 0.5 }, 4480)).toBe("handicaps seat 8"));

  test("have a row each in the places of balance", async () => {
    const { tables } = await asked("balance", raffle({ lucky: 2, edge: 3 }, { games: 1200 }));
    expect(tables.places.map(({ verdict }) => verdict)).toEqual([
      "handicapped",
      "favoured",
      "handicapped",
      "handicapped",
    ]);
  });

  test.each(["run", "balance"])(
    "aren't called fair by %s for their first places, where stakes count",
    async (command) => {
      const rake = `import { defineGame } from "sparring";
      export default defineGame({ name: "rake", seats: 3, metrics: ["chips"], points: "chips", playGame({ rng }) {
        const winner = rng.int(3);
        const chips = [-10, -1, -1].with(winner, winner === 0 ? 2 : 11);
        return { winner, metrics: chips.map((own) => ({ chips: own })) };
      } });`;
      const config = { game: "./rake.mjs", judgeBy: "margin", agents: { a: {} }, games: 60_000 };
      const { answers } = await new Project({ "rake.mjs": rake, "c.json": config }).answer(
        `${command} c.json --workers 1`,
      );
      expect(answers[0].headline).toMatch(/^No verdict on the seats: .*only compared by first places/);
    },
  );

  test("don't make a harmful card look fair by leaving most games to the other seats", async () => {
    const race = `import { defineGame, z } from "sparring";
      export default defineGame({ name: "race", seats: 4, units: z.object({ power: z.number() }), playGame({ rules, decks, rng }) {
        const forces = decks.map((deck) => deck.reduce((sum, card) => sum + rules.units[card].power, rng.next()));
        return { winner: forces.indexOf(Math.max(...forces)) };
      } });`;
    const cards = ["name,power", ...[..."ABCDEFGHI"].map((name) => `${name},0`), "Doom,-9"].join("\n");
    const config = { game: "./race.mjs", rules: { units: "cards.csv", deck: 2 }, agents: { a: {} }, games: 2400 };
    const project = new Project({ "race.mjs": race, "cards.csv": cards, "c.json": config });
    const { tables } = await project.answer("balance c.json --workers 1");
    expect(tables.worth.find(({ unit }) => unit === "Doom").verdict).toBe("weak");
  });

  test("don't make a feature look useless by leaving most games to the other seats", async () => {
    const [{ score_without, verdict }] = (await asked("balance", raffle({ players: 8 }, { games: 5600 }))).tables
      .balance;
    // One ticket, against one and a half.
    expect(Math.abs(score_without - 0.4)).toBeLessThan(0.03);
    expect(verdict).not.toBe("useless");
  });

  test("are what self-play is about", async () => {
    const { answers } = await asked("run", raffle({ lucky: 2, edge: 3 }));
    expect(answers[0].headline).toMatch(/seat 2 has the edge: it comes first in \d\d\.\d% of games, not 25\.0%/);
  });

  test("get no verdict where they are tied to agents", async () => {
    const config = sticks(4, { matchups: [["bold", "bold"]], others: "timid", swapSeats: false });
    expect((await asked("run", config)).answers[0].kind).toBe("no-evidence");
  });
});

describe("a solitaire", () => {
  const config = raffle({ players: 1 }, { agents: { a: says("buy") }, games: 4000 });

  test("is simply measured", async () => {
    const { answers, tables } = await asked("run", config);
    expect(answers[0].headline).toMatch(/^a wins (39|40|41)% of its games\.$/);
    expect(tables.summary[0]).toMatchObject({ wins: null, score: null, place_mean: null, own_score_mean: null });
  });

  test("has its wins and losses in games.csv and endings.csv, and no score", async () => {
    const project = projectOf({ ...config, games: 100 });
    await project.ok("run c.json --out o --workers 1");
    const wins = Math.round(100 * project.csv("o/summary.csv")[0].first_place_rate);
    expect(project.csv("o/games.csv").filter(({ result, score }) => result === "win" && score === "")).toHaveLength(
      wins,
    );
    expect(project.csv("o/endings.csv")).toMatchObject([{ result: "win", games: wins }, { result: "loss" }]);
  });

  test.each([
    [0.3, "pass", 0],
    [0.5, "fail", 1],
  ])("has a gate on its wins: at least %f is a %s", async (min, verdict, status) => {
    const check = { type: "range", agent: "a", opponent: "a", column: "first_place_rate", min };
    expect((await asked("gate", gated(config, check), status)).verdict).toBe(verdict);
  });

  test("with scores passes no check on its wins", async () => {
    const check = { type: "range", agent: "bold", opponent: "bold", column: "first_place_rate", max: 0.5 };
    expect((await asked("gate", gated(sticks(1), check), 3)).verdict).toBe("undecided");
  });

  test.each([
    [1, { type: "range", column: "win_rate", min: 0.3 }, "meets no opponent"],
    [1, { type: "sprt", elo0: 0, elo1: 20 }, "meets no opponent"],
    [1, { type: "range", column: "place_mean", max: 2 }, "in a game with 1 seat"],
    [4, { type: "range", column: "first_seat_score", max: 0.6 }, "in a game with 4 seats"],
  ])("and other tables refuse what means nothing: %i, %j", async (players, check, why) => {
    const project = projectOf(gated(sticks(players), { agent: "bold", opponent: "bold", ...check }));
    expect(await project.refuses("gate c.json")).toContain(why);
  });
});

describe("evidence", () => {
  const doubtOf = async (rules, games, question = "strength") => {
    const duel = await matchBetween(RAFFLE, "random", says("buy"), { rules });
    return doubtAbout(await tallyOf(duel, games), question)?.reason;
  };

  test.each([
    [{ players: 1, chance: 0 }, 400, "the game is hardly ever won, whoever plays"],
    [{ players: 1, chance: 200 }, 400, "the game is nearly always won, whoever plays"],
    [{ players: 1 }, 400, undefined],
    [{ lucky: 3, edge: 1000 }, 480, "seat 3 wins nearly every game, whoever has it"],
    [{ players: 8 }, 100, "the agents had some seats more often than others"],
    [{ players: 8, edge: 50 }, 140, "the agents had some seats more often than others"],
    [{ players: 8 }, 400, undefined],
  ])("of %j over %i games has the doubt: %s", async (rules, games, reason) => {
    expect(await doubtOf(rules, games)).toBe(reason);
  });

  test("lets a solitaire that is never won be measured", async () => {
    expect(await doubtOf({ players: 1, chance: 0 }, 400, "place")).toBeUndefined();
  });

  test("is looked at after whole cycles of seatings", async () => {
    const check = { type: "sprt", agent: "bold", opponent: "timid", elo0: 0, elo1: 20 };
    const { tables } = await asked("gate", gated(sticks(8), check));
    expect(tables.path.map(({ games }) => games)).toEqual(
      [...looks(2000, 56)].slice(0, tables.path.length).map((pairs) => 2 * pairs),
    );
  });

  test("blames a forfeit on the agent in the other seats", THOROUGH, async () => {
    const command = [process.execPath, "bot.cjs"];
    const bot = { type: "process", command, options: { deed: "cheats" }, onFault: "forfeit" };
    const project = projectOf(
      sticks(3, { agents: { ...agents, bot }, matchups: [["bold", "timid"]], others: "bot", games: 6 }),
    );
    project.write("bot.cjs", readFileSync(plugin("bot.cjs")));
    const { answers } = await project.answer("run c.json --workers 1");
    expect(answers[0].headline).toContain("the agent in the other seats forfeited most games");
    expect(answers[1].headline).toContain("bot forfeited 6 games");
  });

  test.each([
    ["others=timid", "others"],
    ["rules.players=3", "seats"],
  ])("of a baseline names the change %s", async (change, named) => {
    const check = { type: "baseline", agent: "bold", opponent: "timid", file: "./base.json" };
    const project = projectOf(gated(sticks(4), check, 240));
    await project.ok("gate c.json --update --workers 1");
    const { stdout } = await project.run(`gate c.json --workers 1 --set ${change}`);
    expect(stdout.replace(/\s+/g, " ")).toMatch(new RegExp(`differs from what was stored in .*${named}`));
  });
});

describe.each([1, 4])("with %i seats, the collector", (players) => {
  test("of a ban counts only the two contestants", async () => {
    const duel = await matchBetween(RAFFLE, says("pass"), says("buy"), { rules: { players }, others: "b" });
    expect((await tallyOf(duel, 24, 0, { ban: "buying" })).ban).toMatchObject({ broken: 0, used: 24 });
  });

  test("of offers counts a turn for each seat", async () => {
    const duel = await matchBetween(RAFFLE, "random", "random", { rules: { players }, selfPlay: true });
    expect((await tallyOf(duel, 24, 0, { offers: true })).offers).toEqual([24 * players, 24 * players]);
  });

  test("of early leads gives the final one for a turn that never comes", async () => {
    const duel = await matchBetween(STICKS, stopAt(9), stopAt(5), { rules: { players } });
    const { series } = await tallyOf(duel, 24, 0, { early: 99 });
    expect(series.early_margin).toEqual(series.margin);
  });

  test("of starts adds up to the agent's first places", async () => {
    const start = [{ name: "one" }, { name: "two" }];
    const { summary, starts } = (await asked("run", raffle({ players }, { start }))).tables;
    expect((starts[0].first_place_rate + starts[1].first_place_rate) / 2).toBeCloseTo(summary[0].first_place_rate, 5);
  });
});
