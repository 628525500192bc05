import { formatMove } from "../../contract/notation.js";
import { setupOf, diceOf, type Match } from "../../match/referee.js";
import { bySeat } from "../../match/seating.js";
import { startIndexOf } from "../../match/start.js";
import { gameNumber, type Pairs } from "../pairs.js";
import type { Collector } from "./collector.js";

export const RECORDS = "records.jsonl";

/** A line with the moves of each game. */
export function records(pairs: Pairs, match: Match): Collector {
  const { rules } = pairs.spec;
  const lines: string[] = [];
  const moves: string[] = [];
  return {
    move: (state, move) => void moves.push(formatMove(state, move)),
    end({ index, seating }) {
      const seats = bySeat(seating, match.names);
      const record = {
        game: match.game.name,
        rules,
        ...setupOf(match, seating, startIndexOf(match, index), diceOf(match, index)),
        number: gameNumber(pairs, index),
        seats,
        moves: moves.splice(0),
      };
      lines.push(`${JSON.stringify(record)}\n`);
    },
    finish: () => ({ files: { [RECORDS]: new TextEncoder().encode(lines.join("")) } }),
  };
}
