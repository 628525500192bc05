import { usualNodesOf } from "../../agents/alphabeta.js";
import type { Game } from "../../contract/game.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { type Dial, noiseDial } from "../../games/lanes/tools/levelling.js";
import type { AgentSpec } from "../../match/spec.js";

/** From just below a value down to 1, in steps of about a tenth. */
function below(value: number): number[] {
  const steps = Array.from({ length: Math.ceil(Math.log(value) / -Math.log(0.9)) }, (_, i) =>
    Math.max(1, Math.round(Number((value * 0.9 ** (i + 1)).toPrecision(2)))),
  );
  return [...new Set(steps)].filter((step) => step < value);
}

/** How much a thinking agent may think. */
function thinking(game: Game, agent: AgentSpec): Dial {
  if (agent.type === "alphabeta" && agent.depth === undefined && agent.nodes === undefined)
    return below(usualNodesOf(game)).map((nodes) => ({ nodes }));
  const key = { mcts: "iterations", alphabeta: agent.nodes === undefined ? "depth" : "nodes", exploiter: "samples" }[
    agent.type
  ];
  return key === undefined ? [] : below(Number(agent[key])).map((value) => ({ [key]: value }));
}

/** The ways to weaken an agent, in the order in which they are used: first those that a player notices least. */
export function weakeningDials(game: Game, agent: AgentSpec, rules: unknown): Dial[] {
  const rates = Array.from({ length: 200 }, (_, i) => (i + 1) / 200).filter((rate) => rate > (agent.mistakeRate ?? 0));
  return [
    isLanes(game) ? noiseDial(agent, rules as LanesRules) : [],
    thinking(game, agent),
    rates.map((mistakeRate) => ({ mistakeRate })),
  ].filter(({ length }) => length > 0);
}
