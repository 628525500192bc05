import { z } from "zod";
import { type AgentType, defineAgent } from "../contract/agent.js";
import type { Game } from "../contract/game.js";
import { placeIn } from "../contract/seats.js";
import { movesOf, type Weights, after } from "../contract/state.js";
import { counted } from "../util/text.js";
import { explainMoves, needsEvaluate, valueInWords, valueOf, weightsSchemaOf, TIE } from "./evaluation.js";

export function greedy(game: Game): AgentType<{ weights: Weights }> {
  return defineAgent({
    description: "Takes the move after which the game's evaluation is highest.",
    options: z.strictObject({ weights: weightsSchemaOf(game) }),
    review: (_, rules) => needsEvaluate(game, rules),
    create: ({ weights }, { seat, seats, explain }) => ({
      choose(view, rng) {
        const valued = movesOf(view).map((move) => ({
          move,
          value: valueOf(after(view, move), seat, seats, weights, 1),
        }));
        const best = valued.reduce((highest, { value }) => Math.max(highest, value), -Infinity);
        const { move } = rng.pick(valued.filter(({ value }) => value >= best - TIE));
        if (explain) {
          explain(`The best of ${counted(valued.length, "move")}, by the evaluation:`);
          valued.sort((a, b) => b.value - a.value);
          explainMoves(explain, view, valued, move, (each) => {
            const { outcome } = after(view, each.move);
            if (!outcome?.scores || seats <= 2) return valueInWords(each.value);
            return `ends the game, in place ${placeIn(outcome, seat, seats)} of ${seats}`;
          });
        }
        return move;
      },
    }),
  });
}
