import type { Diagram } from "../../tools/diagram.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { stageOf } from "../text/drawing.js";
import { laneName } from "../text/notation.js";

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
    const { rules, compiled } = state;
    const seats = [0, 1] as const;
    return {
      caption: `${stageOf(state)}. An arrow shows who broke through last.`,
      pieces: seats.flatMap((seat) =>
        state
          .units(seat)
          .map(({ type, lane, cell }) => [
            (2 * lane + seat) * rules.cells + cell - 1,
            seat,
            compiled.typeNames.indexOf(type),
          ]),
      ),
      signs: seats.flatMap((seat) =>
        state.heldLanes(seat).map((lane) => ({ x: cellX(rules, 0, 0), y: lane + 1.8, text: seat === 0 ? "→" : "←" })),
      ),
    };
  },
};
