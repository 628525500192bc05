import type { Agent } from "../contract/agent.js";
import type { Game } from "../contract/game.js";
import { randomMove } from "../contract/state.js";
import type { AgentKind } from "../match/agent-kind.js";
import { alphabeta } from "./alphabeta.js";
import { greedy } from "./greedy.js";
import { mcts } from "./mcts.js";
import { processAgent } from "./process.js";
import { script } from "./script-kind.js";

const randomAgent: Agent = { choose: randomMove };

const random: AgentKind = {
  description: "Plays any legal move, each as likely as the next.",
  direct: true,
  create: () => randomAgent,
};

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
