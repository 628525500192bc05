import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { Stream } from "../../../src/contract/rng.js";
import { lanes } from "../../../src/games/lanes/game.js";
import { Project } from "../../support/command.js";
import { matchBetween, playPairs, traced } from "../../support/inline.js";
import { THOROUGH } from "../../support/tags.js";
import { arrayed, CARDS, EVERYTHING, LUCKY, upTo } from "./tables.js";

const project = new Project({
  "rolls.mjs": `export default { fight(sides, { rng, damage }) {
    if (sides.some(({ length }) => length === 0)) return sides[0].length > 0 ? 0 : 1;
    const blows = sides.map(([unit], side) => damage(unit, sides[1 - side][0]) + rng.int(3));
    return blows[0] === blows[1] ? null : Number(blows[1] > blows[0]);
  } };`,
  "counts.mjs": `export default { fight: ([a, b]) => (a.length === b.length ? null : Number(b.length > a.length)) };`,
  "chance.mjs": `export default { fight: ([a, b], { rng }) =>
    a.length === 0 ? 1 : b.length === 0 ? 0 : rng.next() < a[0].stats.hp / (a[0].stats.hp + b[0].stats.hp) ? 0 : 1 };`,
  // It takes up the fight in lane a only if it foresees a win. Otherwise it takes the draw in lane b.
  "seer.mjs": `import { z } from "sparring";
    const wins = (state) => (state.play(state.parseMove("coin@a1")), state.heldLanes(1).includes(0));
    const WAYS = {
      clone: (view) => wins(view.clone()),
      view: (view, rng) => wins(view.view(1, rng)),
      "the opponent's view": (view, rng) => wins(view.view(0, rng).clone()),
      "playing on": wins,
      trial(view) {
        view.side(1).grid.apply(view.parseMove("coin@a1"));
        return view.trial(0).winner !== 0;
      },
      properties(view, _, { game, rules }) {
        const seed = Reflect.ownKeys(view).map((key) => view[key]).find((value) => value > 1000);
        const twin = game.start(rules, { loadouts: [], seed });
        twin.play(twin.parseMove("coin@a1"));
        return wins(twin);
      },
    };
    export default {
      options: z.object({ way: z.string() }),
      create: ({ way }, context) => ({
        choose: (view, rng) => view.parseMove(WAYS[way](view, rng, context) ? "coin@a1" : "coin@b1"),
      }),
    };`,
});
const BY_MODULE = {
  battle: project.path("rolls.mjs"),
  units: { p: { hp: 1, attack: "1d6" }, q: { hp: 1, attack: "2-5" } },
};

const BATTLES = 4000;

/** The share of real battles in lane `a` that the first seat wins. */
function winRate(rules, mine, theirs) {
  const wins = upTo(BATTLES).filter((seed) => {
    const state = arrayed(rules, mine, theirs, seed);
    for (const cell of ["b1", "c1"]) state.play(state.parseMove(`${mine[0]}@${cell}`));
    return state.heldLanes(0).includes(0);
  });
  return wins.length / BATTLES;
}

/** Within four standard errors, which is at most 0.032. */
const expectChance = (rate, chance) =>
  expect(Math.abs(rate - chance)).toBeLessThanOrEqual(4 * Math.sqrt((chance * (1 - chance)) / BATTLES));

describe("a trial battle", () => {
  test.each([
    ["1d3 against armour 2", { attack: "1d3" }, { defense: 2 }, 0.334],
    ["2d6+1 against armour 11", { attack: "2d6+1" }, { defense: 11 }, 0.112],
    ["3-5 against armour 3", { attack: "3-5" }, { defense: 3 }, 1],
    ["a hit of 0.8 on a dodge of 0.25", { attack: 5, hit: 0.8 }, { dodge: 0.25 }, 3],
    ["a crit of 0.25 against armour 1", { attack: 5, crit: 0.25 }, { defense: 1 }, 5],
  ])("has the mean damage of %s", (_, striker, target, damage) => {
    const units = { a: { hp: 1, ...striker }, b: { hp: 10, attack: 1, ...target } };
    expect(arrayed(lanes.rules.parse({ units }), ["a"], ["b"]).trial(0).health).toBeCloseTo(1 - damage / 10, 9);
  });

  test("fells 1 hit point with three blows of a third", () => {
    const units = { a: { hp: 3, attack: "1d3", speed: 1 }, b: { hp: 1, attack: 1, defense: 2 } };
    expect(arrayed(lanes.rules.parse({ units }), ["a"], ["b"]).trial(0).winner).toBe(0);
  });
});

describe("a real battle", () => {
  // The first unit is faster, and falls to as many blows as it has hit points. So it strikes just that often.
  test.each([
    ["hit", { attack: 1, hit: 0.7 }, { hp: 1 }, {}, 0.7],
    ["dodge", { attack: 1 }, { hp: 1, dodge: 0.3 }, {}, 0.7],
    ["hit and dodge multiplied", { attack: 1, hit: 0.6 }, { hp: 1, dodge: 0.5 }, {}, 0.3],
    ["a chance for each blow", { hp: 3, attack: 1, hit: 0.5 }, { hp: 3 }, {}, 1 / 8],
    ["crit", { attack: 2, crit: 0.3 }, { hp: 4 }, {}, 0.3],
    ["a crit that only doubles", { attack: 2, crit: 0.3 }, { hp: 4.001 }, {}, 0],
    ["critFactor", { attack: 2, crit: 0.3 }, { hp: 6 }, { critFactor: 3 }, 0.3],
    ["a crit after armour", { attack: 3, crit: 0.5 }, { hp: 5, defense: 1 }, {}, 0],
    ["a crit that must land", { attack: 2, hit: 0.5, crit: 0.5 }, { hp: 4 }, {}, 0.25],
    ["2d6+1", { attack: "2d6+1" }, { hp: 11 }, {}, 6 / 36],
    ["dice for each blow", { hp: 2, attack: "1d6" }, { hp: 10 }, {}, 6 / 36],
    ["dice against armour", { hp: 2, attack: "1d3" }, { hp: 1, defense: 2 }, {}, 5 / 9],
    ["dice times a factor", { attack: "1d4", against: { b: 2 } }, { hp: 5, defense: 1 }, {}, 0.5],
    ["one roll in a formula", { attack: "1d4" }, { hp: 9 }, { damage: "a.attack * a.atk" }, 0.5],
    ["a whole span", { attack: "3-5" }, { hp: 5 }, {}, 1 / 3],
    ["a span with fractions", { attack: "0.5-2.5" }, { hp: 2 }, {}, 0.25],
    ["a rate", { attack: 1, hit: 0.5, rate: 2.5 }, { hp: 1 }, {}, 0.75],
  ])("has the odds of %s", (_, striker, target, more, chance) => {
    const units = { a: { hp: 1, speed: 1, ...striker }, b: { attack: 1, ...target } };
    expectChance(winRate(lanes.rules.parse({ units, ...more }), ["a"], ["b"]), chance);
  });

  test("between equals who hit half the time is won a third of the time", () => {
    const unit = { hp: 1, attack: 1, hit: 0.5 };
    expectChance(winRate(lanes.rules.parse({ units: { a: unit, b: unit } }), ["a"], ["b"]), 1 / 3);
  });

  test("has its own luck in each lane and each round", () => {
    const units = { a: { hp: 1, attack: 1, hit: 0.5, speed: 1, cost: 1 }, b: { hp: 1, attack: 1, cost: 1 } };
    const rules = lanes.rules.parse({ units, income: 2, rounds: 2 });
    const sweeps = upTo(BATTLES).filter((seed) => {
      const state = lanes.start(rules, { loadouts: [], seed });
      for (const text of "a@a1 a@b1 b@a1 b@b1 pass pass".split(" ")) state.play(state.parseMove(text));
      return state.metrics(0).breakthroughs === 4;
    });
    expectChance(sweeps.length / BATTLES, 1 / 16);
  });

  test("gives a module real luck, and a trial only the middle value", async () => {
    const units = { a: { hp: 3, attack: 1 }, b: { hp: 1, attack: 1 } };
    const rules = { battle: project.path("chance.mjs"), units };
    const { match } = await matchBetween("lanes", "random", "random", { rules });
    expectChance(winRate(match.rules, ["a"], ["b"]), 0.75);
    expect(upTo(20).filter((seed) => arrayed(match.rules, ["a"], ["b"], seed).trial(0).winner !== 0)).toEqual([]);
  });
});

describe("the coming rolls", () => {
  const coin = { hp: 1, attack: 1, hit: 0.5 };
  const config = { rules: { rounds: 1, turnOrder: "fixed", units: { coin, other: coin } }, swapSeats: false };

  /** Whoever knows the rolls scores 2/3, and anybody else 1/2. */
  async function scoreOfSeer(way, isGivenTheRealGame = false) {
    const seer = { type: project.path("seer.mjs"), way };
    const duel = await matchBetween("lanes", { type: "script", turns: ["coin@a1"] }, seer, config);
    const [first, second] = duel.match.players;
    const players = [first, isGivenTheRealGame ? { ...second, direct: true } : second];
    const { pairs } = (await playPairs({ ...duel, match: { ...duel.match, players } }, 0, 1000)).tally;
    return 1 - pairs.reduce((sum, count, i) => sum + count * (Math.floor(i / 3) + (i % 3)), 0) / 4000;
  }

  test.each(["clone", "view", "the opponent's view", "playing on", "trial", "properties"])(
    "are hidden from a plug-in that tries %s",
    async (way) => expect(await scoreOfSeer(way)).toBeLessThan(0.535),
  );

  test("would show in that score", async () => expect(await scoreOfSeer("properties", true)).toBeGreaterThan(0.63));

  test.each(["simultaneous", "fixed"])("leave no trace in a copy, with %s turns", (turnOrder) => {
    const rules = lanes.rules.parse({ ...LUCKY, turnOrder });
    const [one, other] = [1, 2].map((seed) => lanes.start(rules, { loadouts: [], seed }));
    const dump = (state) =>
      inspect([state, state.luck, state.key(), state.infoKey(0), state.observe(0), String(state)], {
        showHidden: true,
        depth: 3,
      });
    expect(dump(one)).not.toBe(dump(other));
    expect(dump(one.clone())).toBe(dump(other.clone()));
    expect(dump(one.view(1))).toBe(dump(other.view(1)));
  });

  test.each([
    { type: "documented" },
    { type: "greedy" },
    { type: "random" },
    { type: "mcts", iterations: 20 },
    { type: "alphabeta", depth: 2 },
    { type: "exploiter", samples: 2 },
  ])("have no say in the moves of $type", async (agent) => {
    // The only battle follows the last move.
    const rules = { ...LUCKY, rounds: 4, firstBattleRound: 4, turnOrder: "alternating" };
    const { spec, match } = await matchBetween("lanes", agent, agent, { rules });
    const games = [];
    for (const dice of upTo(8))
      games.push(await traced({ spec, match: { ...match, open: (seat, start) => match.open(seat, start, dice) } }));
    expect(new Set(games.map(({ steps }) => steps.map(({ move }) => move).join())).size).toBe(1);
    expect(new Set(games.map(({ metrics }) => JSON.stringify(metrics))).size).toBeGreaterThan(1);
  });
});

describe.each([
  ["dice", { ...LUCKY, casualties: "removed" }],
  ["a module that rolls", BY_MODULE],
  ["dealt decks", CARDS],
  ["everything", EVERYTHING],
])("a game with %s", (_, rules) => {
  const agents = { documented: { type: "documented" }, random: { type: "random" } };

  test("replays from its seed and its record, which also serves as a book", THOROUGH, async () => {
    const own = new Project({ "c.json": { game: "lanes", rules, agents, games: 4, records: true } });
    const recordsIn = (folder) => own.read(`${folder}/records.jsonl`).trim().split("\n").map(JSON.parse);
    const expectReplays = async (folder, config) => {
      for (const { game, agent_seat, points, opponent_points } of own.csv(`${folder}/games.csv`)) {
        const replayed = await own.answer(`replay ${folder}/records.jsonl --game ${game} --config ${config}`);
        const scored = agent_seat === 1 ? [points, opponent_points] : [opponent_points, points];
        expect(replayed.metrics.map((side) => side.points)).toEqual(scored);
        expect(await own.answer(`replay ${folder} --game ${game} --config ${config}`)).toEqual(replayed);
      }
    };
    await own.ok("run c.json --out o");
    await expectReplays("o", "c.json");

    const record = recordsIn("o")[0];
    own.write("book.jsonl", JSON.stringify({ ...record, moves: record.moves.slice(0, -6) }));
    own.write("book.json", { ...own.json("c.json"), start: "book.jsonl" });
    await own.ok("run book.json --out b");
    await expectReplays("b", "book.json");
    const { moves } = recordsIn("b")[0].start;
    expect(moves).toEqual(record.moves.slice(0, -6));
    const original = await traced(await matchBetween("lanes", agents.documented, agents.random, { rules }));
    const continued = await traced(
      await matchBetween("lanes", "random", "random", { rules, seed: 77, start: recordsIn("b")[0].start }),
    );
    expect(continued.frames[0]).toEqual(original.frames[moves.length]);
  });

  test("is told with the points that were really scored", async () => {
    const duel = await matchBetween("lanes", "random", "greedy", { rules });
    for (const game of upTo(10)) {
      const { steps, frames } = (await playPairs(duel, 0, 5, { examination: { kind: "trace", index: game } }))
        .transcript;
      const told = steps.map(({ told: { sequel = [] } }) =>
        [0, 1].map((seat) =>
          sequel
            .filter((line) => line.seat === seat)
            .flatMap(({ text }) => text.match(/\d+(?= (bonus )?point)/g))
            .reduce((sum, points) => sum + Number(points), 0),
        ),
      );
      expect(told).toEqual(
        steps.map((_step, i) => [0, 1].map((seat) => frames[i + 1].points[seat] - frames[i].points[seat])),
      );
    }
  });
});

describe("a module that never rolls", () => {
  const rules = { battle: project.path("counts.mjs"), rounds: 2 };

  test("plays the same game on any seed", async () => {
    const { match } = await matchBetween("lanes", "random", "random", { rules: { ...rules, rounds: 8 } });
    const ends = [undefined, 1, 2].map((seed) => {
      const state = lanes.start(match.rules, { loadouts: [], seed });
      const played = seed === undefined ? state.clone() : state;
      for (const rng = new Stream(3); !played.outcome;) played.play(played.randomMove(rng));
      return String(played);
    });
    expect(new Set(ends).size).toBe(1);
  });

  test("has its repeated games noticed, unlike one that does", async () => {
    const script = { type: "script", turns: ["fire@a1", "water@a2"] };
    const distinctUnder = async (battle) => {
      const config = { game: "lanes", rules: { ...rules, battle }, agents: { a: script, b: script }, games: 40 };
      return (await new Project({ "c.json": config }).answer("run c.json")).tables.summary[0].distinct_games;
    };
    expect(await distinctUnder(rules.battle)).toBeLessThanOrEqual(2);
    expect(await distinctUnder(project.path("rolls.mjs"))).toBeGreaterThanOrEqual(20);
  });
});
