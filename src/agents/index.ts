import type { Game } from "../contract/game.js";
import type { AgentKind } from "../match/agent-kind.js";
import { alphabeta } from "./alphabeta.js";
import { greedy } from "./greedy.js";
import { mcts } from "./mcts.js";
import { processAgent } from "./process.js";
import { random } from "./random.js";
import { script } from "./script-kind.js";

/** The agent types that play any game, by name. */
export function generalAgents(game: Game): Record<string, AgentKind> {
  return {
    random,
    greedy: greedy(game),
    alphabeta: alphabeta(game),
    mcts: mcts(game),
    script: script(game),
    process: processAgent,
  };
}
