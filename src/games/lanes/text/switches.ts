import { otherSeat, type Seat } from "../../../contract/state.js";
import { membersOf } from "../../../util/small-set.js";
import type { CompiledRules } from "../rules/compiled.js";
import { type Grid, spotsOf, typeOn } from "../rules/grid.js";
import { cellOf, laneOf, type LaneSet } from "../rules/move.js";
import type { Position } from "../rules/position.js";

const DESIGN_NAMES = new Map([
  ["fire", "Feuer"],
  ["water", "Wasser"],
  ["plant", "Pflanze"],
]);

/** What each type is called in a switch: the design's word for it, unless another type has that name. */
export function switchNames({ typeNames }: CompiledRules): string[] {
  return typeNames.map((name) => {
    const word = DESIGN_NAMES.get(name);
    const taken = typeNames.some((other) => other.toLowerCase() === word?.toLowerCase());
    return word && !taken ? word : name.replace(/\s/g, "_");
  });
}

/** The design's scan: the board as `seat` sees it, its own side marked `KI`. Lane `a` is row 2. */
export function scan(state: Position, seat: Seat): string[] {
  const { compiled } = state;
  const names = switchNames(compiled);
  const units = (prefix: string, grid: Grid): string[] =>
    spotsOf(grid).map(
      (spot) => `${prefix}${laneOf(spot) + 2}${cellOf(spot) + 1}${names[typeOn(grid, spot, compiled.width) - 1]}`,
    );
  const bases = (prefix: string, lanes: LaneSet): string[] =>
    membersOf(lanes).map((lane) => `${prefix}${lane + 2}Basis`);
  const [own, enemy] = [state.side(seat), state.side(otherSeat(seat))];
  return [...units("KI", own.grid), ...units("", enemy.shown), ...bases("", enemy.held), ...bases("KI", own.held)];
}
