import { isDeepStrictEqual } from "node:util";
import { quoted } from "../../util/text.js";
import type { Drawing } from "../drawing.js";
import { type Game, hidesInformation, isLegal, seatsOf } from "../game.js";
import { formatMove, readMove } from "../notation.js";
import { Stream } from "../rng.js";
import { allSeats } from "../seats.js";
import { type Move, movesOf, type Seat, type State } from "../state.js";
import { Breach, demand, looksOf } from "./breach.js";

const MOVES_TRIED = 12;

export function examinePosition(game: Game, rules: unknown, state: State, rng: Stream): void {
  const seats = seatsOf(game, rules);
  const before = looksOf(game, seats, state);
  const legal = [...movesOf(state)];
  demand(
    legal.every((move) => typeof move === "string" || Number.isFinite(move)),
    "moves must be numbers or strings",
  );
  demand(new Set(legal).size === legal.length, "legalMoves() has a move twice");
  demand(
    new Set(legal.map((move) => formatMove(state, move))).size === legal.length,
    "two legal moves have the same text",
  );
  demand(looksOf(game, seats, state.clone()) === before, "clone() gives a state that differs from the original");
  if (state.randomMove && state.toMove !== "chance")
    demand(legal.includes(state.randomMove(rng)), "randomMove() gave an illegal move");

  const tried = legal.length <= MOVES_TRIED ? legal : Array.from({ length: MOVES_TRIED }, () => rng.pick(legal));
  for (const move of tried) {
    const text = formatMove(state, move);
    demand(
      isDeepStrictEqual(readMove(state, text), { move }),
      `parseMove() doesn't turn ${quoted(text)} back into its move`,
    );
    state.clone().play(move);
    demand(
      looksOf(game, seats, state) === before,
      `clone() shares state with the original: playing ${text} on the clone changed both`,
    );
    for (const feature of state.features?.(move) ?? []) {
      demand(
        game.features?.(rules).includes(feature) ?? false,
        `${text} has the feature ${quoted(feature)}, which the game doesn't list`,
      );
    }
  }
  if (state.evaluate) {
    const faulty = allSeats(seats).find((seat) => !Number.isFinite(state.evaluate?.(seat, game.weights ?? {})));
    demand(faulty === undefined, `evaluate() gave no finite number for the seat ${faulty}`);
  }
  if (game.drawing) examineDrawing(game, seats, game.drawing, state, tried[0]);
  if (game.shortcuts?.permit && state.toMove !== "chance") {
    const copy = state.clone();
    copy.forbid?.(state.toMove, game.features?.(rules).slice(0, 1) ?? []);
    game.shortcuts.permit(copy, state.toMove);
    demand(isDeepStrictEqual(copy.legalMoves(), legal), "shortcuts.permit() doesn't undo forbid()");
  }
  if (state.view && state.toMove !== "chance")
    examineView(game, seats, state as Required<State>, state.toMove, hidesInformation(game, rules));
}

/** The game's earlier moves are the likeliest to be let through wrongly. */
export function examineIsLegal(game: Game, state: State, earlier: readonly Move[]): void {
  const legal = new Set(state.legalMoves());
  for (const move of [...legal, ...earlier, -1, "no move"]) {
    if (isLegal(game, state, move) !== legal.has(move))
      throw new Breach(`shortcuts.isLegal() and legalMoves() disagree on ${quoted(move)}`);
  }
}

function examineDrawing(game: Game, seats: number, drawing: Drawing, state: State, move: Move): void {
  const before = looksOf(game, seats, state);
  const { spots } = drawing.layout(state);
  demand(
    drawing.scene(state).pieces.every(([spot]) => spot in spots),
    "drawing.scene() has a piece on a spot that drawing.layout() lacks",
  );
  drawing.place(state, move);
  drawing.tell(state, move);
  demand(looksOf(game, seats, state) === before, "drawing changes the state that it is given");
}

function examineView(game: Game, seats: number, state: Required<State>, seat: Seat, hides: boolean): void {
  const before = looksOf(game, seats, state);
  const view = state.view(seat, new Stream(1)) as Required<State>;
  demand(view.toMove === seat, "in its own view, the seat to move is not to move");
  demand(
    isDeepStrictEqual(view.legalMoves(), state.legalMoves()),
    "a seat's view has other legal moves than the real game",
  );
  if (hides) {
    demand(typeof state.infoKey === "function", "a game with view() needs infoKey(seat) too");
    demand(
      view.infoKey(seat) === state.infoKey(seat),
      "infoKey() tells a view from the real game, so it depends on hidden facts",
    );
    // A view differs from the real game only in what is hidden, so a view of it must be the same as one of the real game.
    const [direct, second] = [state, view].map((seen) => looksOf(game, seats, seen.view(seat, new Stream(2))));
    demand(
      direct === second,
      "view() gives away hidden facts: it differs between positions that the seat can't tell apart",
    );
  }
  view.play(view.legalMoves()[0]);
  demand(looksOf(game, seats, state) === before, "view() shares state with the real game");
}
