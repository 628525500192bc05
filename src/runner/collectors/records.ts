import { formatMove } from "../../contract/notation.js";
import { setupOf, diceOf, type Match } from "../../match/referee.js";
import { startIndexOf } from "../../match/start.js";
import { gameNumber, type Pairs } from "../pairs.js";
import type { Collector } from "./collector.js";

export const RECORDS = "records.jsonl";

/** A line with the moves of each game. */
export function records(pairs: Pairs, match: Match): Collector {
  const { rules, names } = pairs.spec;
  const lines: string[] = [];
  const moves: string[] = [];
  return {
    move: (state, move) => void moves.push(formatMove(state, move)),
    end({ index, seat }) {
      const seats = seat === 0 ? names : names.toReversed();
      const record = {
        game: match.game.name,
        rules,
        ...setupOf(match, seat, startIndexOf(match, index), diceOf(match, index)),
        number: gameNumber(pairs, index),
        seats,
        moves: moves.splice(0),
      };
      lines.push(`${JSON.stringify(record)}\n`);
    },
    finish: () => ({ files: { [RECORDS]: new TextEncoder().encode(lines.join("")) } }),
  };
}
