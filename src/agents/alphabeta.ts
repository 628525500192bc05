import { z } from "zod";
import { type AgentType, defineAgent } from "../contract/agent.js";
import { hasShortKey, SHORT_KEY } from "../contract/conformance/short-key.js";
import { type Game, hidesInformation, seatsOf } from "../contract/game.js";
import { type State, type Weights, after } from "../contract/state.js";
import { counted, grouped, listOf } from "../util/text.js";
import { type Found, MAX_DEPTH, Search, type ValuedMove } from "./deepening.js";
import { explainMoves, isDecided, needsEvaluate, valueInWords, weightsSchemaOf } from "./evaluation.js";

function inWords(search: Search, { moves, ties, depth }: Found, root: State, { move, value }: ValuedMove): string {
  const plain = `${value < moves[ties - 1].value ? "at best " : ""}${valueInWords(value)}`;
  if (!search.metChance || isDecided(value)) return plain;
  const chances = search
    .odds(after(root, move), depth - 1)
    .flatMap((chance, i) => (chance > 0 ? `${+(100 * chance).toPrecision(3)}% to ${i === 0 ? "win" : "lose"}` : []));
  return chances.length === 0
    ? plain
    : `${plain}, with a chance of ${listOf(chances)} within ${counted(depth, "move")}`;
}

/** About the work of one move. It counts no time, so that a run fails on every machine or on none. */
const AUDITED_MOVES = 3000;

export const usualNodesOf = (game: Game): number => game.search?.nodes ?? 5000;

export function alphabeta(game: Game): AgentType<{ depth?: number; nodes?: number; weights: Weights }> {
  const usualNodes = usualNodesOf(game);
  let audited: { rules: unknown } | undefined;
  /** With a key that is too short it would play badly, and every figure about it would be wrong. */
  const demandSoundKey = (rules: unknown): void => {
    if (audited && audited.rules === rules) return;
    let moves = 0;
    if (hasShortKey(game, rules, () => ++moves < AUDITED_MOVES)) throw new Error(`in ${game.name}, ${SHORT_KEY}`);
    audited = { rules };
  };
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
      const seats = seatsOf(game, rules);
      if (seats !== 2) {
        const message = `alphabeta needs two seats, and these rules of ${game.name} have ${seats}; mcts can play them`;
        return [{ path: ["type"], message }];
      }
      if (!hidesInformation(game, rules)) return needsEvaluate(game, rules);
      const message = `alphabeta needs to see the whole position, and these rules of ${game.name} hide a part of it; mcts can play them`;
      return [{ path: ["type"], message }];
    },
    create: ({ depth, nodes, weights }, { rules, seat, explain }) => ({
      choose(view, rng) {
        demandSoundKey(rules);
        const search = new Search(seat, weights);
        const found = search.run(view, depth ?? MAX_DEPTH, nodes ?? (depth === undefined ? usualNodes : Infinity));
        const { move } = found.moves[rng.int(found.ties)];
        if (explain) {
          const ties = found.ties > 1 ? `, ${found.ties} tie for best` : "";
          explain(`Searched ${counted(found.depth, "move")} deep (${counted(found.nodes, "position")}${ties}):`);
          explainMoves(explain, view, found.moves, move, (each) => inWords(search, found, view, each));
        }
        return move;
      },
    }),
  });
}
