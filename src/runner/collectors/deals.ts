import { z } from "zod";
import { dealtTypes, type UnitRules } from "../../contract/decks.js";
import type { LanesState } from "../../games/lanes/state.js";
import { diceOf, type Match } from "../../match/referee.js";
import type { Seating } from "../../match/seating.js";
import { PARTS } from "../../stats/dealt-effects.js";
import type { Scorecard } from "../tally/scorecard.js";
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

/** `Tally.deals`, for games with dealt decks, or in Lanes with dealt armies. */
export function deals({ seat, effects, ofMargin }: Guess, match: Match): Collector {
  const zeros = (): number[] => effects.map(() => 0);
  const sums = { weights: zeros(), guessed: zeros(), misses: zeros(), squares: zeros() };
  const leads = zeros();
  const dealt: number[] = [];
  let expected = seat;
  const add = (type: number, sign: number, weight = 1): void => {
    leads[type] += sign;
    dealt.push(type);
    expected += sign * weight * effects[type];
  };
  /** Those of the two contestants. The one that counts as seat 1 is the agent if it has that seat, and else the opponent. */
  const addDecks = ({ index, seating }: Scorecard): void => {
    const { deck = 0 } = match.rules as UnitRules;
    const last = match.seatings(index).at(-1) as Seating;
    const sign = seating.agent === 0 ? 1 : -1;
    for (const [own, at, side] of [
      [seating, seating.agent, sign],
      [last, last.opponent, -sign],
    ] as const)
      for (const type of dealtTypes(effects.length - 1, deck, diceOf(match, index, own), at, match.deals?.[at]))
        add(1 + type, side);
  };
  return {
    begin(state) {
      if (match.deals) return;
      for (const each of [0, 1] as const) {
        const { army, grid } = (state as LanesState).side(each);
        const sign = each === 0 ? 1 : -1;
        (army ?? grid.deck.typesIn()).forEach((type, round) => {
          // An early unit fights more battles. The weights average 1, as the guess must.
          add(type, sign, army ? (2 * (army.length - round)) / (army.length + 1) : 1);
        });
      }
    },
    end(card) {
      if (match.deals) addDecks(card);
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
      expected = seat;
    },
    finish: () => ({ tally: { deals: sums } }),
  };
}
