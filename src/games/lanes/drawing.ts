import type { Seat } from "../../core/state.js";
import { typeOn } from "./grid.js";
import { spotOf } from "./move.js";
import { laneName } from "./notation.js";
import type { LanesState } from "./state.js";

/** The two grids facing each other, with an arrow for the side that broke through a lane last round. */
export function drawAsText(state: LanesState): string {
  const { board, rules } = state;
  const width = Math.min(Math.max(...board.typeNames.map((name) => name.length)), 12);
  const cells = Array.from({ length: rules.cells }, (_, cell) => cell);
  const half = (seat: Seat, text: (cell: number) => string): string =>
    (seat === 0 ? cells.toReversed() : cells).map((cell) => text(cell).slice(0, width).padEnd(width)).join(" ");
  const row = (label: string, middle: string, text: (seat: Seat, cell: number) => string): string =>
    `${label}  ${half(0, (cell) => text(0, cell))} ${middle} ${half(1, (cell) => text(1, cell))}`.trimEnd();

  const lanes = Array.from({ length: board.lanes }, (_, lane) => {
    const arrow = state.heldLanes(0).includes(lane) ? ">>" : state.heldLanes(1).includes(lane) ? "<<" : "||";
    const unit = (seat: Seat, cell: number): string =>
      board.typeNames[typeOn(state.side(seat).grid, spotOf(lane, cell), board.width) - 1] ?? ".";
    return row(laneName(lane), arrow, unit);
  });
  const stage = state.outcome ? "Final" : `Round ${state.round} of ${rules.rounds}`;
  const score = `seat 1 (left) ${state.metrics(0).points} : ${state.metrics(1).points} seat 2 (right)`;
  return [`${stage}, ${score}`, row(" ", "  ", (_, cell) => String(cell + 1)), ...lanes].join("\n");
}
