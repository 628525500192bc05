import { counted, folded, quoted, suggestion } from "../../../util/text.js";
import type { CompiledRules } from "../rules/compiled.js";
import { hasSlot } from "../rules/deck.js";
import {
  conversion,
  CONVERT,
  DEPLOY,
  deployment,
  jump,
  JUMP,
  kindOf,
  type LanesMove,
  originOf,
  PASS_MOVE,
  targetOf,
  typeOf,
} from "../rules/move.js";
import type { Side } from "../rules/side.js";
import { cellOf, laneOf, type Spot, spotOf } from "../rules/spot.js";
import type { LanesUnit } from "../view.js";

export const laneName = (lane: number): string => "abcdef"[lane];
export const spotName = (spot: Spot): string => `${laneName(laneOf(spot))}${cellOf(spot) + 1}`;
export const cellName = ({ lane, cell }: LanesUnit): string => `${laneName(lane)}${cell}`;

export function formatMove(compiled: CompiledRules, move: LanesMove): string {
  const type = compiled.typeNames[typeOf(move) - 1];
  const target = spotName(targetOf(move));
  if (kindOf(move) === DEPLOY) return `${type}@${target}`;
  if (kindOf(move) === JUMP) return `${spotName(originOf(move))}-${target}`;
  return kindOf(move) === CONVERT ? `${target}=${type}` : "pass";
}

/** The move, or why the text is none on this board. */
export function parseMove(compiled: CompiledRules, text: string): LanesMove | string {
  // A type's name may have any of these signs, but a cell's has none.
  const converting = /^(\s*[a-z]\s*\d\s*)=([^]*)$/i.exec(text);
  const deploying = /^([^]*)@([^@]*)$/.exec(text);
  const [parts, parseFirst, parseSecond, make] =
    converting && !(deploying && typeof parseType(compiled, converting[2]) === "string")
      ? [converting.slice(1), parseSpot, parseType, conversion]
      : deploying
        ? [deploying.slice(1), parseType, parseSpot, deployment]
        : text.includes("=")
          ? [text.split("="), parseSpot, parseType, conversion]
          : [text.split(/[-–]/), parseSpot, parseSpot, jump];
  if (parts.length !== 2) {
    const [type] = compiled.typeNames;
    return folded(text) === "pass" ? PASS_MOVE : `a move looks like ${type}@a2, a2-b1, a2=${type} or pass`;
  }
  const first = parseFirst(compiled, parts[0]);
  const second = parseSecond(compiled, parts[1]);
  return typeof first === "string" ? first : typeof second === "string" ? second : make(first, second);
}

function parseSpot({ rules }: CompiledRules, text: string): Spot | string {
  const name = folded(text);
  const lane = name.charCodeAt(0) - "a".charCodeAt(0);
  if (/^[a-z][1-8]$/.test(name) && lane < rules.lanes && Number(name[1]) <= rules.cells) {
    return spotOf(lane, Number(name[1]) - 1);
  }
  return `there is no cell ${quoted(text.trim())}; the grid runs from a1 to ${laneName(rules.lanes - 1)}${rules.cells}`;
}

function parseType({ typeNames, typesByName }: CompiledRules, text: string): number | string {
  const exact = typesByName.get(text.trim());
  if (exact !== undefined) return exact;
  const alike = typeNames.filter((name) => folded(name) === folded(text));
  return (
    (alike.length === 1 && typesByName.get(alike[0])) ||
    `unknown unit type ${quoted(text.trim())}; ${suggestion(text.trim(), typeNames)}`
  );
}

/** For the side to move. */
export function whyIllegal(side: Side, text: string): string {
  const { compiled, grid, lawful, gold, actionPointsLeft } = side;
  const move = parseMove(compiled, text);
  if (typeof move === "string") return move;
  if (move === PASS_MOVE) return "a seat may pass only when its grid is full";
  const kind = kindOf(move);
  const from = originOf(move);
  const to = targetOf(move);
  if (kind === CONVERT && compiled.hasArmies) return 'under "armies", no unit converts';
  if (kind !== DEPLOY && !grid.isOccupied(from)) return `the seat to move has no unit on ${spotName(from)}`;
  if (kind !== CONVERT && grid.isOccupied(to)) return `${spotName(to)} is taken, and a cell holds one unit`;
  if (kind === CONVERT && grid.typeOn(to) === typeOf(move))
    return `the unit on ${spotName(to)} is of that type already`;
  if (kind !== JUMP && !hasSlot(lawful, grid.deck.slotOf(typeOf(move))))
    return `its ${compiled.dealt > 0 ? "deck" : "loadout"} has no ${compiled.typeNames[typeOf(move) - 1]}`;
  const price = side.priceOf(move);
  if (price > gold) return `that takes ${price / 1000} gold, and this turn has ${gold / 1000} left`;
  if (kind === DEPLOY && price === 0 && side.hasFreeUnit) return "only one unit that costs nothing may come in a turn";
  if (kind !== DEPLOY && side.actions && kindOf(side.actions.move) === DEPLOY)
    return "jumps and conversions come before the turn's first new unit";
  const [what, cost] = kind === JUMP ? ["jump", compiled.jumpCost] : ["conversion", compiled.convertCost];
  if (kind === DEPLOY || cost <= actionPointsLeft) return `it uses a feature that "without" forbids`;
  return `a ${what} costs ${counted(cost, "action point")}, and this turn has ${actionPointsLeft} left`;
}
