import { isLanes } from "../../games/lanes/game.js";
import { LanesLedger } from "../../games/lanes/rules/ledger.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import type { LanesState } from "../../games/lanes/state.js";
import type { Match } from "../../match/referee.js";
import type { Collector } from "./collector.js";

/** `Tally.ledgers`, for the tables of Lanes. Keeping them costs a tenth of a game, so few jobs ask. */
export function ledgers({ game, rules }: Match): Collector {
  if (!isLanes(game)) return { finish: () => ({ tally: { ledgers: [] } }) };
  const sides = [0, 1].map(() => new LanesLedger(rules as LanesRules));
  return {
    begin(state: LanesState, { players }) {
      state.side(0).ledger = sides[players[0]];
      state.side(1).ledger = sides[players[1]];
    },
    finish: () => ({ tally: { ledgers: sides.map(({ counts }) => Array.from(counts)) } }),
  };
}
