import { z } from "zod";
import type { LanesState } from "../../games/lanes/state.js";
import { PARTS } from "../../stats/dealt-effects.js";
import type { Collector } from "./collector.js";

/** What earlier games suggest, in `PARTS` of a win. It only takes noise away. */
export const guessSchema = z.strictObject({
  /** The score of seat 1. */
  seat: z.number().int(),
  /** What each type adds, from 1. At 0 stands an army's round without a unit. */
  effects: z.array(z.number().int()),
  /** A game's result is then ½ and seat 1's lead, so that one of its points stands for a win. */
  ofMargin: z.literal(true).optional(),
});

export type Guess = z.output<typeof guessSchema>;

/** `Tally.deals`, for games of Lanes with dealt decks or armies. */
export function deals({ seat, effects, ofMargin }: Guess): Collector {
  const zeros = (): number[] => effects.map(() => 0);
  const sums = { weights: zeros(), guessed: zeros(), misses: zeros(), squares: zeros() };
  const leads = zeros();
  const dealt: number[] = [];
  let expected = 0;
  return {
    begin(state) {
      expected = seat;
      for (const each of [0, 1] as const) {
        const { army, grid } = (state as LanesState).side(each);
        const sign = each === 0 ? 1 : -1;
        (army ?? grid.deck.typesIn()).forEach((type, round) => {
          // An early unit fights more battles. The weights average 1, as the guess must.
          const weight = army ? (2 * (army.length - round)) / (army.length + 1) : 1;
          leads[type] += sign;
          dealt.push(type);
          expected += sign * weight * effects[type];
        });
      }
    },
    end(card) {
      const own = ofMargin ? 0.5 + card.margin : card.result / 2;
      const score = card.seat === 0 ? own : 1 - own;
      const miss = Math.round(PARTS * score - expected);
      for (let type = dealt.pop(); type !== undefined; type = dealt.pop()) {
        // A type that was dealt twice adds nothing the second time.
        const lead = leads[type];
        leads[type] = 0;
        sums.weights[type] += lead * lead;
        sums.guessed[type] += lead * lead * effects[type];
        sums.misses[type] += lead * miss;
        sums.squares[type] += (lead * miss) ** 2;
      }
    },
    finish: () => ({ tally: { deals: sums } }),
  };
}
