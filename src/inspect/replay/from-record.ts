import type { Plan } from "../../config/plan.js";
import type { GameRecord } from "../../config/read/records.js";
import type { Game } from "../../contract/game.js";
import type { GameFault } from "../../engine/game-fault.js";
import { builtInGames } from "../../games/registry.js";
import { Transcriber, type Transcript } from "../../runner/transcript.js";
import { checkRecord, gameOf, type Verdict } from "./check-record.js";

export interface Replay {
  readonly title: string;
  /** Made only when asked for. */
  transcript(): Transcript;
  verdict(): Verdict;
  readonly warnings: readonly string[];
  /** What broke the game off, after the moves that the transcript has. */
  readonly fault?: GameFault;
}

/** The games that may be loaded: the built-in ones, and that of a config which the user has named. */
function gamesWith(plan?: Plan): ReadonlyMap<string, Game> {
  return plan ? new Map([...builtInGames, [plan.game.name, plan.game]]) : builtInGames;
}

export function ofRecord(record: GameRecord, plan: Plan | undefined, warnings: readonly string[] = []): Replay {
  const game = gameOf(record, gamesWith(plan));
  const { state, verdict } = checkRecord(record, game, plan);
  return {
    title: `${record.number === undefined ? "A game" : `Game ${record.number}`} of ${game.name}, from ${record.place}`,
    transcript() {
      const transcriber = new Transcriber(game);
      checkRecord(record, game, plan, transcriber);
      return transcriber.finish(record.seats ?? [], state);
    },
    verdict: () => verdict,
    warnings,
  };
}
