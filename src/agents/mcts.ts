import { z } from "zod";
import { type AgentType, defineAgent } from "../contract/agent.js";
import { type Game, hidesInformation, startOf } from "../contract/game.js";
import { counted } from "../util/text.js";
import { explainMoves, valueInWords, WIN } from "./evaluation.js";
import type { SearchNode } from "./node.js";
import { MOST_MOVES, shortPlayout, wholePlayout } from "./playouts.js";
import { Tree } from "./tree.js";

function inWords({ visits, rewards, proofs }: SearchNode, i: number): string {
  if (proofs[i] !== 0) return valueInWords(Math.sign(proofs[i]) * (WIN - Math.abs(proofs[i])));
  return `tried ${counted(visits[i], "time")}, mean reward ${(rewards[i] / visits[i]).toFixed(3)}`;
}

export function mcts(
  game: Game,
): AgentType<{ iterations: number; exploration: number; playouts: "guided" | "random"; playoutMoves?: number }> {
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
      playoutMoves: z
        .number()
        .int()
        .min(0)
        .max(MOST_MOVES)
        .optional()
        .describe("In place of those: this many random moves, and then the game's evaluation decides."),
    }),
    review({ playoutMoves }, rules) {
      const message = `it needs a game whose states have evaluate(), and ${game.name} has none`;
      if (playoutMoves !== undefined && !startOf(game, rules).evaluate) return [{ path: ["playoutMoves"], message }];
      if (!hidesInformation(game, rules) || startOf(game, rules).infoKey) return [];
      return [
        { path: ["type"], message: `${game.name} hides information, so mcts needs its states to have infoKey(seat)` },
      ];
    },
    create({ iterations, exploration, playouts, playoutMoves }, { rules, explain }) {
      const guidance = playouts === "guided" && playoutMoves === undefined ? hints : {};
      const hidden = hidesInformation(game, rules);
      const moves = hints.moves?.bind(hints);
      const settled = guidance.settled?.bind(hints);
      return {
        choose(view, rng) {
          const playout =
            playoutMoves === undefined
              ? (guidance.playout?.bind(hints) ?? wholePlayout)
              : shortPlayout(view, playoutMoves, game.weights ?? {});
          const tree = new Tree(view, hidden, { moves, settled, playout }, exploration);
          const { root } = tree;
          if (root.moves.length === 1) return root.moves[0];
          while (root.total < iterations && !tree.isSolved) tree.simulate(rng);
          const ranked = tree.ranking().map((i) => ({ move: root.moves[i], i }));
          if (explain) {
            explain(`${counted(root.total, "simulation")} over ${counted(root.moves.length, "move")}:`);
            explainMoves(explain, view, ranked, ranked[0].move, ({ i }) => inWords(root, i));
          }
          return ranked[0].move;
        },
      };
    },
  });
}
