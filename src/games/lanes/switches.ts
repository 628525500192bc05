import { bitsOf } from "../../core/bits.js";
import { otherSeat, type Seat } from "../../core/state.js";
import type { Board } from "./board.js";
import { type Grid, spotsOf, typeOn } from "./grid.js";
import { cellOf, laneOf } from "./move.js";
import type { LanesState } from "./state.js";

const DESIGN_NAMES = new Map([
  ["fire", "Feuer"],
  ["water", "Wasser"],
  ["plant", "Pflanze"],
]);

/** What each type is called in a switch: the design's word for it, unless another type has that name. */
export function switchNames({ typeNames }: Board): string[] {
  return typeNames.map((name) => {
    const word = DESIGN_NAMES.get(name);
    const taken = typeNames.some((other) => other.toLowerCase() === word?.toLowerCase());
    return word && !taken ? word : name.replace(/\s/g, "_");
  });
}

/** The design's scan: the board as `seat` sees it, its own side marked `KI`. Lane `a` is row 2. */
export function scan(state: LanesState, seat: Seat): string[] {
  const { board } = state;
  const names = switchNames(board);
  const units = (prefix: string, grid: Grid): string[] =>
    spotsOf(grid).map(
      (spot) => `${prefix}${laneOf(spot) + 2}${cellOf(spot) + 1}${names[typeOn(grid, spot, board.width) - 1]}`,
    );
  const bases = (prefix: string, lanes: number): string[] => bitsOf(lanes).map((lane) => `${prefix}${lane + 2}Basis`);
  const [own, enemy] = [state.side(seat), state.side(otherSeat(seat))];
  return [...units("KI", own.grid), ...units("", enemy.shown), ...bases("", enemy.held), ...bases("KI", own.held)];
}
