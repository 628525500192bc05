import type { CompiledRules } from "./compiled.js";
import type { LanesLoadout } from "./loadout.js";
import { kindOf, type LanesMove, MAY_CONVERT, MAY_JUMP, typeOf } from "./move.js";
import type { LanesRules } from "./schema.js";

const UNIT = "unit:";

export function allFeatures({ units }: LanesRules): string[] {
  return [...Object.keys(units).map((name) => UNIT + name), "jump", "convert"];
}

export function featuresOf({ typeNames }: CompiledRules, move: LanesMove): string[] {
  const unit = UNIT + typeNames[typeOf(move) - 1];
  return [[unit], ["jump"], ["convert", unit], []][kindOf(move)];
}

/** The bits of an allowance that these features stand for. */
export function allowanceOf({ typeNames }: CompiledRules, features: readonly string[]): number {
  let allowance = 0;
  for (const feature of features) {
    if (feature.startsWith(UNIT)) allowance |= 2 << typeNames.indexOf(feature.slice(UNIT.length));
    else allowance |= feature === "jump" ? MAY_JUMP : MAY_CONVERT;
  }
  return allowance;
}

export function featuresLacking({ units }: LanesLoadout, rules: LanesRules): string[] {
  return allFeatures(rules).filter(
    (feature) => units && feature.startsWith("unit:") && units.indexOf(feature.slice("unit:".length)) < 0,
  );
}
