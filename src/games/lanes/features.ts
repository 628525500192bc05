import type { Board } from "./board.js";
import { kindOf, type LanesMove, MAY_CONVERT, MAY_JUMP, typeOf } from "./move.js";
import type { LanesRules } from "./rules.js";

const UNIT = "unit:";

export function allFeatures({ units }: LanesRules): string[] {
  return [...Object.keys(units).map((name) => UNIT + name), "jump", "convert"];
}

export function featuresOf({ typeNames }: Board, move: LanesMove): string[] {
  const unit = UNIT + typeNames[typeOf(move) - 1];
  return [[unit], ["jump"], ["convert", unit], []][kindOf(move)];
}

/** The bit of an allowance that a feature stands for. */
export function allowanceOf({ typeNames }: Board, feature: string): number {
  if (feature.startsWith(UNIT)) return 2 << typeNames.indexOf(feature.slice(UNIT.length));
  return feature === "jump" ? MAY_JUMP : MAY_CONVERT;
}
