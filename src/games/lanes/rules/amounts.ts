import type { UnitType, LanesRules } from "./schema.js";

export function thousandths(value: number): number {
  // Fifteen digits drop the binary noise that would round 1.0005 down.
  return Math.round(value < 1e9 ? Number((value * 1000).toPrecision(15)) : value * 1000);
}

export function factorAgainst(unit: UnitType, enemy: string): number {
  return typeof unit.against[enemy] === "number" ? unit.against[enemy] : 1;
}

/** Of one blow, in thousandths. */
export function damageOf({ units }: LanesRules, unit: UnitType, enemy: string): number {
  return Math.max(0, thousandths(unit.attack * factorAgainst(unit, enemy)) - thousandths(units[enemy].defense ?? 0));
}
