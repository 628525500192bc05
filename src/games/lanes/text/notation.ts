import { counted, folded, quoted, suggestion } from "../../../util/text.js";
import type { CompiledRules } from "../rules/compiled.js";
import { isOccupied, typeOn } from "../rules/grid.js";
import {
  cellOf,
  conversion,
  CONVERT,
  DEPLOY,
  deployment,
  jump,
  JUMP,
  kindOf,
  laneOf,
  type LanesMove,
  originOf,
  PASS_MOVE,
  type Spot,
  spotOf,
  targetOf,
  typeOf,
} from "../rules/move.js";
import { Side } from "../rules/side.js";

export const laneName = (lane: number): string => "abcdef"[lane];
export const spotName = (spot: Spot): string => `${laneName(laneOf(spot))}${cellOf(spot) + 1}`;

export function formatMove(compiled: CompiledRules, move: LanesMove): string {
  const type = compiled.typeNames[typeOf(move) - 1];
  const target = spotName(targetOf(move));
  if (kindOf(move) === DEPLOY) return `${type}@${target}`;
  if (kindOf(move) === JUMP) return `${spotName(originOf(move))}-${target}`;
  return kindOf(move) === CONVERT ? `${target}=${type}` : "pass";
}

/** The move, or why the text is none on this board. */
export function parseMove(compiled: CompiledRules, text: string): LanesMove | string {
  const parts = text.split(text.includes("@") ? "@" : text.includes("=") ? "=" : /[-–]/);
  if (parts.length !== 2) {
    const [type] = compiled.typeNames;
    return folded(text) === "pass" ? PASS_MOVE : `a move looks like ${type}@a2, a2-b1, a2=${type} or pass`;
  }
  const [parseFirst, parseSecond, make] = text.includes("@")
    ? [parseType, parseSpot, deployment]
    : text.includes("=")
      ? [parseSpot, parseType, conversion]
      : [parseSpot, parseSpot, jump];
  const [first, second] = [parseFirst(compiled, parts[0]), parseSecond(compiled, parts[1])];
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

function parseType({ typeNames }: CompiledRules, text: string): number | string {
  const alike = typeNames.filter((name) => folded(name) === folded(text));
  const index = typeNames.indexOf(alike.length === 1 ? alike[0] : text.trim());
  return index >= 0 ? index + 1 : `unknown unit type ${quoted(text.trim())}; ${suggestion(text.trim(), typeNames)}`;
}

export function whyIllegal(
  compiled: CompiledRules,
  { grid, lawful }: Side,
  actionPoints: number,
  text: string,
): string {
  const move = parseMove(compiled, text);
  if (typeof move === "string") return move;
  if (move === PASS_MOVE) return "a seat may pass only when its grid is full";
  const [kind, from, to] = [kindOf(move), originOf(move), targetOf(move)];
  if (kind !== DEPLOY && !isOccupied(grid, from)) return `the seat to move has no unit on ${spotName(from)}`;
  if (kind !== CONVERT && isOccupied(grid, to)) return `${spotName(to)} is taken, and a cell holds one unit`;
  if (kind === CONVERT && typeOn(grid, to, compiled.width) === typeOf(move)) {
    return `the unit on ${spotName(to)} is of that type already`;
  }
  if (kind !== JUMP && !((lawful >> typeOf(move)) & 1))
    return `its loadout has no ${compiled.typeNames[typeOf(move) - 1]}`;
  const [what, cost] = kind === JUMP ? ["jump", compiled.rules.jumpCost] : ["conversion", compiled.rules.convertCost];
  if (kind === DEPLOY || cost <= actionPoints) return `it uses a feature that "without" forbids`;
  return `a ${what} costs ${counted(cost, "action point")}, and this turn has ${actionPoints} left`;
}
