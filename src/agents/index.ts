import type { AgentType } from "../core/agent.js";
import type { Game } from "../core/game.js";
import { memoised } from "../core/memo.js";
import { random } from "./random.js";

/** The built-in agent types of a game, by name: those for any game, and its own. */
export const agentTypesOf = memoised(
  (game: Game): ReadonlyMap<string, AgentType> => new Map(Object.entries({ random, ...game.agents })),
);
