import { EndlessGame } from "../match/game-run.js";
import { ProcessFault, Forfeit, WrongResult } from "../match/outside.js";
import { IllegalMove } from "../match/player.js";
import { withPlace } from "../plugins/place.js";

/** What an error thrown during play says of whoever's code was running. */
export function describeThrown(error: unknown): string {
  if (error instanceof ProcessFault || error instanceof Forfeit || error instanceof WrongResult) return error.message;
  if (error instanceof IllegalMove) return `made an illegal move: ${error.message}`;
  return error instanceof EndlessGame ? `does not end: ${error.message}` : `threw an error: ${withPlace(error)}`;
}
