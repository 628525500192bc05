import { beforeAll, describe, expect, test } from "vitest";
import { LANES, Project, SPAWNED } from "../support/command.js";

const POSITION = { name: "=ahead", position: "KI22Wasser 44Feuer 2Basis", round: 5, points: [80, 11], seat: 2 };
const CONFIG = {
  ...LANES,
  games: 60,
  records: true,
  randomOpening: 1,
  start: [{ moves: ["fire@a2", "water@b1"] }, POSITION],
  output: { timeline: true },
};
const project = new Project({ "c.json": CONFIG });
beforeAll(() => project.ok("run c.json --out o --xlsx --report"));

describe("games from a start", () => {
  test("take the starts in turn, with each agent on each side", () => {
    expect(
      project
        .csv("o/games.csv")
        .slice(0, 5)
        .map(({ start }) => start),
    ).toEqual(["start 1", "start 1", "'=ahead", "'=ahead", "start 1"]);
    expect(project.csv("o/starts.csv")).toMatchObject([{ games: 30 }, { games: 30, score: 0.5, first_seat_score: 0 }]);
    const { points, breakthroughs, bonus_points } = project.csv("o/games.csv")[3];
    expect(points).toBe(80 + breakthroughs + bonus_points);
  });

  test("replay from the seed and from their records, which also serve as a book", async () => {
    expect(await project.answer("replay o --game 3")).toEqual(await project.answer("replay o/records.jsonl --game 3"));
    const record = JSON.parse(project.read("o/records.jsonl").split("\n")[2]);
    project.write("book.jsonl", JSON.stringify({ ...record, moves: record.moves.slice(0, 1) }));
    const { start } = JSON.parse((await project.ok("check c.json --set start=book.jsonl")).stdout);
    expect(start).toEqual([{ ...POSITION, name: undefined, moves: record.moves.slice(0, 1) }]);
  });

  test("are where play and explain begin", async () => {
    project.write("one.json", { ...LANES, start: POSITION });
    const { stdout } = await project.ok("play --config one.json --save g.jsonl", { ...SPAWNED, input: "fire@c1\n" });
    expect(stdout).toContain("11 : 80");
    expect((await project.answer("replay g.jsonl")).metrics[1].points).toBeGreaterThan(79);
    expect((await project.answer("explain one.json --tries 5")).procedure).toBe("hold-one");
  });

  test.each([
    [{ moves: ["fire@a2", "fire@z9"] }, /start\.moves: move 2, "fire@z9", is illegal/],
    [[{ moves: [] }, { position: "23Waser", round: 5 }], /start\.1\.position: 23Waser/],
    [{ position: "", round: 9 }, /start\.round: expected 1 to 8/],
    [{ round: 2 }, /start\.position: missing/],
  ])("refuse %j", async (start, message) =>
    expect(await new Project({ "c.json": { ...LANES, start } }).refuses("run c.json")).toMatch(message),
  );
});

test("explain answers for any game after some moves", async () => {
  const mill = new Project({ "c.json": { game: "mill", agents: { g: { type: "greedy" } } } });
  const { turns } = JSON.parse(
    (await mill.ok(["explain", "c.json", "--json", "--tries", "9", "--moves", "a1 b2 d1 f6"])).stdout,
  );
  expect(turns.map(({ moves }) => moves.join(" ")).filter((turn) => !/^g1 x/.test(turn))).toEqual([]);
  expect(await mill.refuses(["explain", "c.json", "--moves", "a1 a1"])).toContain('--moves: move 2, "a1", is illegal');
});

describe("the timeline", () => {
  test("agrees with the records, games.csv and leads.csv", () => {
    const [rounds, games] = ["timeline", "games"].map((name) => project.csv(`o/${name}.csv`));
    const records = project
      .read("o/records.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const game of games) {
      const own = rounds.filter((row) => row.game === game.game);
      const leads = own.map(({ points, opponent_points }) => Math.sign(game.score - 0.5) * (points - opponent_points));
      const moves = own.flatMap((row) =>
        game.agent_seat === 1 ? [row.moves, row.opponent_moves] : [row.opponent_moves, row.moves],
      );
      expect(moves.join(" ")).toEqual(records[game.game - 1].moves.join(" "));
      expect(own.at(-1).points).toEqual(game.points);
      if (game.result === "draw") continue;
      expect(game.decided_in_round).toBe(own.find((_, i) => leads.slice(i).every((lead) => lead > 0)).round);
      expect(game.largest_deficit).toBe(Math.max(0, -Math.min(...leads)));
    }
    const led = rounds.filter((row) => row.round === 6 && row.points !== row.opponent_points);
    const won = led.filter((row) => games[row.game - 1].result === (row.points > row.opponent_points ? "win" : "loss"));
    expect(project.csv("o/leads.csv").find(({ round }) => round === 6)).toMatchObject({
      games: 60,
      games_with_leader: led.length,
      leader_wins: expect.closeTo(won.length / led.length, 5),
    });
    expect(project.read("o/report.html")).toContain("How early games are decided");
  });

  test("merges from shards of any format to the same bytes", async () => {
    for (const flags of ["1/2 --csv excel-semicolon", "2/2"]) await project.ok(`run c.json --shard ${flags}`);
    await project.ok("merge results/c-shard-* --out merged --csv standard");
    expect(project.results("merged")).toEqual(project.results("o"));
  });
});

test("a game of one's own gets each contestant's loadout", async () => {
  const code = `import { z } from "sparring";
    const state = (decks, moves) => ({
      get toMove() { return moves.length; },
      get outcome() { return moves.length < 2 ? undefined : { winner: Number(decks[1].best > decks[0].best) }; },
      legalMoves: () => [0, 1], play: (move) => moves.push(move), clone: () => state(decks, [...moves]), evaluate: () => 0,
    });
    export default { name: "decks", loadout: z.object({ best: z.number() }), start: (_, { loadouts }) => state(loadouts, []) };`;
  const agents = {
    ace: { type: "alphabeta", loadout: { best: 11 } },
    two: { type: "mcts", iterations: 5, loadout: { best: 2 } },
  };
  const decks = new Project({ "g.mjs": code, "c.json": { game: "./g.mjs", agents, games: 4, records: true } });
  expect((await decks.answer("run c.json --out o --timeline")).tables.summary[0].score).toBe(1);
  expect((await decks.answer("replay o/records.jsonl --game 2 --config c.json")).result).toBe("second");
  await decks.ok("check c.json");
  expect(await decks.refuses("check c.json --set agents.two.loadout=null")).toContain(
    "agents.two.loadout.best: missing",
  );
});
