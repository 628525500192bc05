import type { Diagram } from "../../core/diagram.js";
import type { Seat } from "../../core/state.js";
import { typeOn } from "./grid.js";
import { spotOf } from "./move.js";
import { laneName } from "./notation.js";
import type { LanesRules } from "./rules.js";
import type { LanesState } from "./state.js";

function stageOf({ turns, actions, round, rules }: LanesState): string {
  const isBetween = turns > 0 && turns % 2 === 0 && !actions;
  return `${isBetween ? `After round ${turns / 2}` : `Round ${round}`} of ${rules.rounds}`;
}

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
  const score = `seat 1 (left) ${state.metrics(0).points} : ${state.metrics(1).points} seat 2 (right)`;
  return [`${stageOf(state)}: ${score}`, row(" ", "  ", (_, cell) => String(cell + 1)), ...lanes].join("\n");
}

const cellX = ({ cells }: LanesRules, seat: number, cell: number): number => cells + 1.2 + (seat === 0 ? -1 : 1) * cell;

export const diagram: Diagram<LanesRules, LanesState> = {
  layout(rules) {
    const lanes = Array.from({ length: rules.lanes }, (_, lane) => lane);
    const cells = [0, 1].flatMap((seat) =>
      Array.from({ length: rules.cells }, (_, i) => ({ x: cellX(rules, seat, i + 1), cell: i + 1 })),
    );
    const isMark = (cell: number): boolean => cell === rules.frontCell || cell === rules.reserveCell;
    return {
      width: 2 * rules.cells + 2,
      height: rules.lanes + 1.5,
      lines: lanes.flatMap((lane) =>
        [0, 1].map((seat) => [cellX(rules, seat, 1), lane + 1.8, cellX(rules, seat, rules.cells), lane + 1.8]),
      ),
      labels: [
        ...[0, 1].map((seat) => ({ x: cellX(rules, seat, (rules.cells + 1) / 2), y: 0.3, text: `seat ${seat + 1}` })),
        ...cells.map(({ x, cell }) => ({ x, y: 0.9, text: String(cell) })),
        ...lanes.map((lane) => ({ x: 0.35, y: lane + 1.8, text: laneName(lane) })),
      ],
      spots: lanes.flatMap((lane) => cells.map(({ x, cell }) => [x, lane + 1.8, isMark(cell) ? 0.14 : 0.07])),
      kinds: Object.keys(rules.units),
    };
  },
  scene(state) {
    const { rules, board } = state;
    const seats = [0, 1] as const;
    return {
      caption: `${stageOf(state)}. An arrow shows who broke through last.`,
      pieces: seats.flatMap((seat) =>
        state
          .units(seat)
          .map(({ type, lane, cell }) => [
            (2 * lane + seat) * rules.cells + cell - 1,
            seat,
            board.typeNames.indexOf(type),
          ]),
      ),
      signs: seats.flatMap((seat) =>
        state.heldLanes(seat).map((lane) => ({ x: cellX(rules, 0, 0), y: lane + 1.8, text: seat === 0 ? "→" : "←" })),
      ),
    };
  },
};
