import type { Rng } from "../../../contract/rng.js";
import { after } from "../../../contract/state.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesState } from "../state.js";
import type { Forecast } from "./forecast.js";
import { distinctMoves } from "./search.js";

/** After each move that leaves the turn open, only this many of the best ways there are followed further. */
const BEAM = 6;

export interface Turn {
  readonly moves: readonly LanesMove[];
  readonly value: number;
}

/** Whole turns from here, the best first, by a beam search. Equal turns come in random order. */
export function bestTurns(view: LanesState, forecast: Forecast, rng: Rng): Turn[] {
  const turns: Turn[] = [];
  const bestFirst = (a: Turn, b: Turn): number => b.value - a.value;
  for (let beam = [{ state: view, moves: [] as readonly LanesMove[] }]; beam.length > 0;) {
    const open: (Turn & { readonly state: LanesState })[] = [];
    for (const { state, moves } of beam) {
      const { grid } = state.side(state.toMove);
      for (const move of distinctMoves(state)) {
        const value = forecast.of(grid.after(move)) + 1e-9 * rng.next();
        if (state.endsTurn(move)) turns.push({ moves: [...moves, move], value });
        else open.push({ state, moves: [...moves, move], value });
      }
    }
    beam = open
      .sort(bestFirst)
      .slice(0, BEAM)
      .map(({ state, moves }) => ({ state: after(state, moves[moves.length - 1]), moves }));
  }
  return turns.sort(bestFirst);
}
