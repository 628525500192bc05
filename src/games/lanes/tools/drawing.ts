import type { Drawing, Scene } from "../../../contract/drawing.js";
import type { LanesMove } from "../rules/move.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { goldInWords, stageOf, typesInPlay, withCost } from "../text/drawing.js";
import { battleInWords, moveInWords } from "../text/in-words.js";
import { laneName } from "../text/notation.js";
import type { LanesUnit } from "../view.js";

const cellX = ({ cells }: LanesRules, seat: number, cell: number): number => cells + 1.2 + (seat === 0 ? -1 : 1) * cell;

const spotAt = ({ cells }: LanesRules, seat: number, { lane, cell }: LanesUnit): number =>
  (2 * lane + seat) * cells + cell - 1;

const SCAN_KEY =
  "In the documented AI's scan, KI marks the AI's own side. The first digit is the lane, from 2 for lane a, and the second is the cell. Basis means that this side broke through the lane last round. A lane is held if that was the AI, and threatened if it was the opponent.";

function sceneOf(state: LanesState): Scene {
  const { rules } = state;
  const kinds = typesInPlay(state);
  const seats = [0, 1] as const;
  return {
    caption: [`${stageOf(state)}.`, ...goldInWords(state), "An arrow shows who broke through last."].join(" "),
    pieces: seats.flatMap((seat) =>
      state.units(seat).map((unit) => [spotAt(rules, seat, unit), seat, kinds.indexOf(unit.type)]),
    ),
    signs: seats.flatMap((seat) =>
      state.heldLanes(seat).map((lane) => ({ x: cellX(rules, 0, 0), y: lane + 1.8, text: seat === 0 ? "→" : "←" })),
    ),
  };
}

export const drawing: Drawing<LanesState> = {
  layout(state) {
    const { rules } = state;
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
      kinds: typesInPlay(state).map((name) => withCost(state, name)),
      hidesTurns: rules.turnOrder === "simultaneous",
      key: { text: SCAN_KEY },
    };
  },
  scene: sceneOf,
  place(before, move: LanesMove) {
    const { kind, from, to } = before.describeMove(move);
    const spot = (unit?: LanesUnit): number | undefined => unit && spotAt(before.rules, before.toMove, unit);
    return {
      from: spot(kind === "convert" ? to : from),
      to: spot(to),
      kind: to && kind !== "jump" ? typesInPlay(before).indexOf(to.type) : undefined,
    };
  },
  tell(before, move: LanesMove) {
    const { toMove: seat, rules, turns } = before;
    const details = before.describeMove(move);
    const endsRound = turns % 2 === 1 && before.endsTurn(move);
    const isHidden = rules.turnOrder === "simultaneous";
    const view = before.view(seat);
    view.play(move);
    return {
      words: moveInWords(before, move),
      from: details.from && spotAt(rules, seat, details.from),
      seen: isHidden && turns % 2 === 1 ? sceneOf(view) : undefined,
      sequel: endsRound ? battleInWords(before, move) : undefined,
    };
  },
};
