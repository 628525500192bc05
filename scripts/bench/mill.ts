import { duel, ONE_WORKER, playRate, ratio, study, type Yardstick } from "./measure.js";
import { exampleWork, explainedWork } from "./work.js";

const RULES = { rules: { repetitions: 0 } };
const RANDOM = { type: "random" };

/** Searches are seeded, so their work is counted once, from their explanations, and timed in the built command. */
async function searchRate(agent: object, games: number, pattern: RegExp): Promise<() => Promise<number>> {
  const config = duel("mill", agent, RANDOM, games, RULES);
  const work = await explainedWork(config, games, pattern);
  return async () => {
    const { seconds } = await study("run", config, ONE_WORKER);
    return (work + exampleWork(pattern)) / seconds;
  };
}

export async function mill(yardstick: Yardstick): Promise<void> {
  const native = (figure: string) => async () => (await yardstick("mill", 300_000))[figure];
  await ratio(
    "Mill, random – random: games a second over the yardstick's",
    () => playRate(duel("mill", RANDOM, RANDOM, 500_000, RULES)),
    native("games_per_second"),
  );
  const simulations = await searchRate(
    { type: "mcts", playouts: "random", exploration: 0.7 },
    12,
    /^([\d,]+) simulations/,
  );
  await ratio(
    "Mill, mcts with whole random playouts: simulations over its games",
    simulations,
    native("games_per_second"),
  );
  const nodes = await searchRate({ type: "alphabeta", nodes: 100_000 }, 10, /\(([\d,]+) positions/);
  await ratio("Mill, alphabeta: nodes a second over the yardstick's moves", nodes, native("moves_per_second"));
}
