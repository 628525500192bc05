import { type CompiledRules, UNIT } from "./compiled.js";
import type { LanesLoadout } from "./loadout.js";
import { kindOf, type LanesMove, typeOf } from "./move.js";
import type { LanesRules } from "./schema.js";

export function allFeatures({ units }: LanesRules): string[] {
  return [...Object.keys(units).map((name) => UNIT + name), "jump", "convert"];
}

export function featuresOf({ typeNames }: CompiledRules, move: LanesMove): string[] {
  const unit = UNIT + typeNames[typeOf(move) - 1];
  return [[unit], ["jump"], ["convert", unit], []][kindOf(move)];
}

export function featuresLacking({ units }: LanesLoadout, rules: LanesRules): string[] {
  return Object.keys(rules.units)
    .filter((name) => units && units.indexOf(name) < 0)
    .map((name) => UNIT + name);
}
