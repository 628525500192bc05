import { z } from "zod";
import { toolsOf } from "../../games/registry.js";
import type { CollectorKind } from "./collector.js";

/** `Tally.ledgers`, for a game's own tables. Keeping them costs a tenth of a game, so few jobs ask. */
export const ledgers: CollectorKind<boolean> = {
  options: z.boolean(),
  create(_, __, { game, rules }) {
    const { bookkeeping } = toolsOf(game);
    const sides = bookkeeping ? [bookkeeping.open(rules), bookkeeping.open(rules)] : [];
    return {
      begin: (state, agentSeat) => bookkeeping?.attach(state, sides[agentSeat], sides[agentSeat ^ 1]),
      finish: () => ({ tally: { ledgers: sides.map(({ counts }) => Array.from(counts)) } }),
    };
  },
};
