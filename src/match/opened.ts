import { StartError } from "../contract/errors.js";
import { type Game, movesWritten, seatsOf, stepped } from "../contract/game.js";
import { readMove } from "../contract/notation.js";
import { namedSeatTrouble } from "../contract/seats.js";
import type { State } from "../contract/state.js";
import type { Start } from "./start.js";
import { counted, quoted } from "../util/text.js";

/** A new game with these loadouts, brought to a start. Throws a `StartError`. */
export function opened(game: Game, rules: unknown, loadouts: readonly unknown[], start: Start = {}, seed = 0): State {
  // The moves of a start are played on the same dice every time, or they might not be legal.
  const isPlayed = (start.moves?.length ?? 0) > 0;
  const state = stepped(game).start(rules, { loadouts, seed: isPlayed ? (start.seed ?? 0) : seed });
  const { position, round = 1, points, seat = 1, moves = [] } = start;
  if (position !== undefined) {
    const { positions } = game;
    if (!positions)
      throw new StartError("position", [`a board of ${game.name} can't be typed; give the moves that lead to it`]);
    const seats = seatsOf(game, rules);
    const trouble = namedSeatTrouble(seat, seats);
    if (trouble !== undefined) throw new StartError("seat", [trouble]);
    if (points && points.length !== seats)
      throw new StartError("points", [
        `expected ${counted(seats, "number")}, one for each seat, found ${points.length}`,
      ]);
    positions.setUp(state, { position, round, points, seat: seat - 1 });
  }
  for (const [i, text] of moves.entries()) {
    for (const part of movesWritten(game, String(text))) {
      const read = readMove(state, part);
      if ("why" in read) throw new StartError("moves", [`move ${i + 1}, ${quoted(text)}, is illegal: ${read.why}`]);
      state.play(read.move);
    }
  }
  if (state.outcome) throw new StartError("moves", ["after them the game is over"]);
  if (isPlayed) state.reseed?.(seed);
  return state;
}
