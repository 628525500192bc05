import { duel, ONE_WORKER, report, study } from "./measure.js";

const DEPTH_4 = { type: "alphabeta", depth: 4 };

const MATCHUPS: [game: string, agent: object, opponent: string, games: number, rules?: object][] = [
  ["mill", DEPTH_4, "random", 400],
  ["mill", DEPTH_4, "greedy", 1000],
  ["mill", { type: "mcts", iterations: 1000 }, "random", 200],
  ["mill", { type: "mcts" }, "mcts", 30],
  ["mill", { type: "alphabeta" }, "alphabeta", 30],
  ["lanes", { type: "mcts" }, "greedy", 300],
  ["lanes", { type: "mcts" }, "documented", 300],
  ["lanes", { type: "mcts" }, "mcts", 200],
  ["lanes", { type: "exploiter" }, "documented", 1000],
  ["lanes", { type: "exploiter", model: { type: "random" } }, "documented", 1000],
  ["lanes", { type: "alphabeta" }, "alphabeta", 100, { turnOrder: "alternating" }],
];

/** The strength of the search agents, and their speed on one core. */
export async function agents(): Promise<void> {
  for (const [game, agent, opponent, games, rules] of MATCHUPS) {
    const { stdout, seconds } = await study("run", duel(game, agent, { type: opponent }, games, { rules }), [
      ...ONE_WORKER,
      "--json",
    ]);
    const [{ score, margin_mean }] = JSON.parse(stdout).tables.summary;
    const name = `${game}: ${JSON.stringify(agent).replaceAll('"', "")} – ${opponent}`;
    report(
      name,
      `score ${score.toFixed(3)}, margin ${margin_mean.toFixed(1)}, over ${games} games, ${(games / seconds).toFixed(1)} a second`,
    );
  }
}
