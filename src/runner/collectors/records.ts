import { formatMove } from "../../contract/notation.js";
import { setupOf, diceOf, type Match } from "../../match/referee.js";
import { bySeat, type Seating } from "../../match/seating.js";
import { startIndexOf } from "../../match/start.js";
import { gameNumber, type Pairs } from "../pairs.js";
import type { Collector } from "./collector.js";

export const RECORDS = "records.jsonl";

/** A line with the moves of each game. With one seat, the agent's run and the opponent's each have a line, of one number. */
export function records(pairs: Pairs, match: Match): Collector {
  const { rules } = pairs.spec;
  const lines: string[] = [];
  const runs: { seating: Seating; moves: string[] }[] = [];
  return {
    begin: (_, seating) => void runs.push({ seating, moves: [] }),
    move: (state, move) => void runs[runs.length - 1].moves.push(formatMove(state, move)),
    end({ index }) {
      for (const { seating, moves } of runs.splice(0)) {
        const record = {
          game: match.game.name,
          rules,
          ...setupOf(match, seating, startIndexOf(match, index), diceOf(match, index)),
          number: gameNumber(pairs, index),
          seats: bySeat(seating, match.names),
          moves,
        };
        lines.push(`${JSON.stringify(record)}\n`);
      }
    },
    finish: () => ({ files: { [RECORDS]: new TextEncoder().encode(lines.join("")) } }),
  };
}
