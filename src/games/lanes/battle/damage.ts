// The formula of `rules.damage`.
import { compileFormula, type Formula, FormulaError, namesIn } from "../../../util/formula.js";
import { quoted } from "../../../util/text.js";
import type { Unit } from "./unit.js";

/** `a` strikes `b`. `attack` is what was rolled for this blow. */
export interface Blow {
  readonly a: Unit;
  readonly b: Unit;
  readonly attack: number;
  readonly factor: number;
}

export const SUBTRACTING = "a.attack * factor - b.defense";
/** For tables in which defence is as large as attack. */
export const BY_RATIO = "a.attack * a.attack / (a.attack + b.defense) * factor";

const RPG_MAKERS_NAMES = new Map([
  ["atk", "attack"],
  ["def", "defense"],
  ["agi", "speed"],
  ["mhp", "hp"],
]);

/** The key of a unit that a name such as `b.def` stands for. */
function statIn(name: string): string | undefined {
  const [, key] = /^[ab]\.(.+)$/.exec(name) ?? [];
  return RPG_MAKERS_NAMES.get(key) ?? key;
}

export const statsUsedBy = (damage: string): string[] =>
  [...new Set(namesIn(damage).map(statIn))].filter((key) => key !== undefined);

/** Throws a `FormulaError`. */
export function compileDamage(damage: string): Formula<Blow> {
  return compileFormula<Blow>(damage, (name) => {
    if (name === "factor") return ({ factor }) => factor;
    const key = statIn(name);
    if (key === undefined)
      throw new FormulaError(`unknown name ${quoted(name)}; expected factor, or a stat such as a.attack or b.defense`);
    if (name.startsWith("b.")) return ({ b }) => b.stat(key);
    return key === "attack" ? ({ attack }) => attack : ({ a }) => a.stat(key);
  });
}
