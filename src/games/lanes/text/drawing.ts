import type { Seat } from "../../../contract/state.js";
import { typeOn } from "../rules/grid.js";
import { spotOf } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import type { LanesView } from "../view.js";
import { laneName } from "./notation.js";

export function stageOf({ turns, actions, round, compiled }: Position): string {
  const isBetween = turns > 0 && turns % 2 === 0 && !actions;
  return `${isBetween ? `After round ${turns / 2}` : `Round ${round}`} of ${compiled.rounds}`;
}

/** The two grids facing each other, with an arrow for the side that broke through a lane last round. */
export function drawAsText(state: Position & LanesView): string {
  const { compiled, rules } = state;
  const width = Math.min(Math.max(...compiled.typeNames.map((name) => name.length)), 12);
  const cells = Array.from({ length: rules.cells }, (_, cell) => cell);
  const half = (seat: Seat, text: (cell: number) => string): string =>
    (seat === 0 ? cells.toReversed() : cells).map((cell) => text(cell).slice(0, width).padEnd(width)).join(" ");
  const row = (label: string, middle: string, text: (seat: Seat, cell: number) => string): string =>
    `${label}  ${half(0, (cell) => text(0, cell))} ${middle} ${half(1, (cell) => text(1, cell))}`.trimEnd();

  const lanes = Array.from({ length: compiled.lanes }, (_, lane) => {
    const arrow = state.heldLanes(0).includes(lane) ? ">>" : state.heldLanes(1).includes(lane) ? "<<" : "||";
    const unit = (seat: Seat, cell: number): string =>
      compiled.typeNames[typeOn(state.side(seat).grid, spotOf(lane, cell), compiled.width) - 1] ?? ".";
    return row(laneName(lane), arrow, unit);
  });
  const score = `seat 1 (left) ${state.metrics(0).points} : ${state.metrics(1).points} seat 2 (right)`;
  return [`${stageOf(state)}: ${score}`, row(" ", "  ", (_, cell) => String(cell + 1)), ...lanes].join("\n");
}
