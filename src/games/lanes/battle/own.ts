import type { Seat } from "../../../contract/state.js";
import type { JsonObject } from "../../../util/json.js";
import { quoted } from "../../../util/text.js";
import type { LanesRules } from "../rules/schema.js";
import type { Battle, Fighter } from "./contract.js";

// A battle from a user's module.

/** The module of each set of rules that was parsed with one. Rules are plain data, and can't hold it themselves. */
const modules = new WeakMap<object, Battle>();

export const moduleOf = (rules: LanesRules): Battle | undefined => modules.get(rules);

export const useModule = (rules: LanesRules, battle: Battle): void => void modules.set(rules, battle);

export type Sides = readonly [Fighter[], Fighter[]];

function checkHitPoints(side: Fighter[]): void {
  for (const { hp, type } of side)
    if (typeof hp !== "number" || Number.isNaN(hp))
      throw new Error(`fight() left ${type} with ${quoted(hp)} as its hp`);
}

/** Calls a module, and holds it to its contract as far as one call shows. */
export function checkedFight(battle: Battle, rules: LanesRules): (sides: Sides) => Seat | null {
  const options: JsonObject = {};
  for (const key of Object.keys(rules.battle as object))
    if (key !== "type") options[key] = (rules.battle as JsonObject)[key];
  const context = Object.freeze({ options: Object.freeze(options), rules });
  return (sides) => {
    // It may do what it likes with the lists.
    const winner: unknown = battle.fight([sides[0].slice(), sides[1].slice()], context);
    if (winner !== 0 && winner !== 1 && winner !== null)
      throw new Error(`fight() returned ${quoted(winner)}, but must return 0, 1 or null`);
    checkHitPoints(sides[0]);
    checkHitPoints(sides[1]);
    return winner;
  };
}
