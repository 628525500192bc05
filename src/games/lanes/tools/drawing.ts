import type { Drawing, Scene, MoveCaption } from "../../../contract/drawing.js";
import { resultOf } from "../rules/evaluation.js";
import type { LanesMove } from "../rules/move.js";
import { fightLane } from "../rules/round.js";
import type { LanesRules } from "../rules/schema.js";
import type { LanesState } from "../state.js";
import { goldInWords, stageOf, typesInPlay, withCost } from "../text/drawing.js";
import { laneName, cellName } from "../text/notation.js";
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

/** "the water unit on c2 jumps to a4" */
function moveInWords(before: LanesState, move: LanesMove): string {
  const { kind, from, to } = before.describeMove(move);
  const { isPriced } = before.compiled;
  const isFull = before.side(before.toMove).freeSpots === 0;
  if (!to)
    return isPriced
      ? `ends its turn, with ${before.gold(before.toMove)} gold left`
      : `passes, as ${isFull ? "no cell is free" : "it has no unit to deploy"}`;
  const price = before.side(before.toMove).priceOf(move) / 1000;
  const paid = price > 0 ? `, for ${price} gold` : "";
  if (from) return `the ${from.type} unit on ${cellName(from)} jumps to ${cellName(to)}`;
  if (kind === "deploy") return `a new ${to.type} unit goes on ${cellName(to)}${paid}`;
  const old = before.units(before.toMove).find((unit) => cellName(unit) === cellName(to));
  return `the ${old?.type} unit on ${cellName(to)} turns into ${to.type}${paid}`;
}

const pointsOf = (points: number, kind = ""): string => `${points} ${kind}point${points === 1 ? "" : "s"}`;

/** Lane by lane, the battle that follows the last move of a round. */
function battleInWords(before: LanesState, move: LanesMove): MoveCaption["sequel"] {
  const { rules, round } = before;
  if (round < rules.firstBattleRound) return [{ text: `There is no battle before round ${rules.firstBattleRound}.` }];
  // To play the move would be to fight the battle, and lose the sight of it.
  const arrayed = before.clone();
  arrayed.side(before.toMove).grid.apply(move);
  return Array.from({ length: rules.lanes }, (_, lane) => {
    const outcome = fightLane(arrayed.side(0), arrayed.side(1), round, lane, before.luck);
    const { winner, bonusPoints } = resultOf(arrayed, lane, outcome);
    const isManned = ([0, 1] as const).map((seat) => arrayed.units(seat).some((unit) => unit.lane === lane));
    const name = `lane ${laneName(lane)}`;
    if (winner === null)
      return { text: isManned.includes(true) ? `Nobody breaks through ${name}.` : `Nobody is in ${name}.` };
    const bonus = bonusPoints > 0 ? `, and ${pointsOf(bonusPoints, "bonus ")} for winning it twice in a row` : "";
    return {
      seat: winner,
      text: `wins ${name}${isManned.includes(false) ? " unopposed" : ""}: ${pointsOf(rules.breakthroughPoints)} for the breakthrough${bonus}.`,
    };
  });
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
