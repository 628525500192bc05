import { z } from "zod";
import { type AgentType, defineAgent } from "../contract/agent.js";
import { type Game, hidesInformation } from "../contract/game.js";
import type { Weights } from "../contract/state.js";
import { counted, grouped } from "../util/text.js";
import { MAX_DEPTH, Search } from "./deepening.js";
import { explainMoves, needsEvaluate, valueInWords, weightsSchemaOf } from "./evaluation.js";

export function alphabeta(game: Game): AgentType<{ depth?: number; nodes?: number; weights: Weights }> {
  const usualNodes = game.search?.nodes ?? 5000;
  return defineAgent({
    description: "Looks ahead with alpha-beta search, one move deeper at a time.",
    options: z.strictObject({
      depth: z.number().int().min(1).max(MAX_DEPTH).optional().describe("Moves to look ahead."),
      nodes: z
        .number()
        .int()
        .min(1)
        .optional()
        .describe(`Positions for one move; ${grouped(usualNodes)} if neither is set.`),
      weights: weightsSchemaOf(game),
    }),
    review(_, rules) {
      if (!hidesInformation(game, rules)) return needsEvaluate(game, rules);
      const message = `alphabeta needs to see the whole position, and these rules of ${game.name} hide a part of it; mcts can play them`;
      return [{ path: ["type"], message }];
    },
    create: ({ depth, nodes, weights }, { seat, explain }) => ({
      choose(view, rng) {
        const found = new Search(seat, weights).run(
          view,
          depth ?? MAX_DEPTH,
          nodes ?? (depth === undefined ? usualNodes : Infinity),
        );
        const { move } = found.moves[rng.int(found.ties)];
        if (explain) {
          const ranked = found.moves.map(
            (each, i) => [each.move, `${i < found.ties ? "" : "at best "}${valueInWords(each.value)}`] as const,
          );
          const ties = found.ties > 1 ? `, ${found.ties} tie for best` : "";
          explainMoves(
            explain,
            view,
            `Searched ${counted(found.depth, "move")} deep (${counted(found.nodes, "position")}${ties}):`,
            ranked,
            move,
          );
        }
        return move;
      },
    }),
  });
}
