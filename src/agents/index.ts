import type { AgentType } from "../core/agent.js";
import type { Game } from "../core/game.js";
import { memoised } from "../core/memo.js";
import { alphabeta } from "./alphabeta.js";
import { greedy } from "./greedy.js";
import { mcts } from "./mcts.js";
import { random } from "./random.js";

/** The built-in agent types of a game, by name: those for any game, and its own. */
export const agentTypesOf = memoised((game: Game): ReadonlyMap<string, AgentType> => {
  const general = { random, greedy: greedy(game), alphabeta: alphabeta(game), mcts: mcts(game) };
  return new Map(Object.entries<AgentType>({ ...general, ...game.agents }));
});
