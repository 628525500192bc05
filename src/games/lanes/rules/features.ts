import type { CompiledRules } from "./compiled.js";
import type { LanesLoadout } from "./loadout.js";
import { kindOf, type LanesMove, typeOf } from "./move.js";
import type { LanesRules } from "./schema.js";

const UNIT = "unit:";

export function allFeatures({ units }: LanesRules): string[] {
  return [...Object.keys(units).map((name) => UNIT + name), "jump", "convert"];
}

export function featuresOf({ typeNames }: CompiledRules, move: LanesMove): string[] {
  const unit = UNIT + typeNames[typeOf(move) - 1];
  return [[unit], ["jump"], ["convert", unit], []][kindOf(move)];
}

/** What `without` keeps a side from. */
export interface Ban {
  readonly types: readonly number[];
  readonly jumps: boolean;
  readonly conversions: boolean;
}

export function banOf({ typesByName }: CompiledRules, features: readonly string[]): Ban {
  return {
    types: features
      .filter((feature) => feature.startsWith(UNIT))
      .map((feature) => typesByName.get(feature.slice(UNIT.length)) ?? 0),
    jumps: features.indexOf("jump") >= 0,
    conversions: features.indexOf("convert") >= 0,
  };
}

export function featuresLacking({ units }: LanesLoadout, rules: LanesRules): string[] {
  return Object.keys(rules.units)
    .filter((name) => units && units.indexOf(name) < 0)
    .map((name) => UNIT + name);
}
