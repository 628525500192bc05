import { z } from "zod";
import { type AgentType, defineAgent } from "../contract/agent.js";
import { type Game, hidesInformation, startOf } from "../contract/game.js";
import { counted } from "../util/text.js";
import { explainMoves } from "./evaluation.js";
import { Tree } from "./tree.js";

export function mcts(
  game: Game,
): AgentType<{ iterations: number; exploration: number; playouts: "guided" | "random" }> {
  const hints = game.search ?? {};
  return defineAgent({
    description: "Monte Carlo tree search: simulates many games from here, and follows what works.",
    options: z.strictObject({
      iterations: z
        .number()
        .int()
        .min(1)
        .max(1e7)
        .default(hints.iterations ?? 1000)
        .describe("Simulations for one move."),
      exploration: z
        .number()
        .min(0)
        .max(1e6)
        .default(hints.exploration ?? 0.7)
        .describe("How much it tries moves that look worse."),
      playouts: z
        .enum(["guided", "random"])
        .default("guided")
        .describe("The game's own, if it has any, or random ones to the end."),
    }),
    review(_, rules) {
      if (!hidesInformation(game, rules) || startOf(game, rules).infoKey) return [];
      return [
        { path: ["type"], message: `${game.name} hides information, so mcts needs its states to have infoKey(seat)` },
      ];
    },
    create({ iterations, exploration, playouts }, { rules, explain }) {
      const guidance = playouts === "guided" ? hints : { moves: hints.moves };
      const hidden = hidesInformation(game, rules);
      return {
        choose(view, rng) {
          const tree = new Tree(view, hidden, guidance, exploration);
          const { moves, visits, rewards } = tree.root;
          if (moves.length === 1) return moves[0];
          for (let i = 0; i < iterations; i++) tree.simulate(rng);
          const order = visits.map((_, i) => i).sort((a, b) => visits[b] - visits[a] || rewards[b] - rewards[a]);
          if (explain) {
            const ranked = order.map(
              (i) =>
                [
                  moves[i],
                  `tried ${counted(visits[i], "time")}, mean reward ${(rewards[i] / visits[i]).toFixed(3)}`,
                ] as const,
            );
            explainMoves(
              explain,
              view,
              `${counted(iterations, "simulation")} over ${counted(moves.length, "move")}:`,
              ranked,
              moves[order[0]],
            );
          }
          return moves[order[0]];
        },
      };
    },
  });
}
