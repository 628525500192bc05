// A battle from a user's module.
import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import { enterRuleModule, leaveRuleModule } from "../../../match/heartbeat.js";
import type { JsonObject } from "../../../util/json.js";
import { quoted } from "../../../util/text.js";
import type { LanesRules } from "../rules/schema.js";
import type { Battle, BattleContext, Fighter } from "./contract.js";
import { type Fight, type Lane, SECOND } from "./lane.js";
import type { Roster } from "./roster.js";
import { ownValue } from "./unit.js";

/** The module of each set of rules that was parsed with one. Rules are plain data, and can't hold it themselves. */
const modules = new WeakMap<object, Battle>();

export const moduleOf = (rules: LanesRules): Battle | undefined => modules.get(rules);

export const useModule = (rules: LanesRules, battle: Battle): void => void modules.set(rules, battle);

/** A type's row with its mean attack, and with the elements worked into its factors, so that no module need know of them. */
function statsOf(roster: Roster, member: number): Fighter["stats"] {
  const { units } = roster;
  const { row, attack } = units[member];
  const against = { ...row.against };
  units.forEach(({ name }, enemy) => {
    if (roster.areEnemies(member, enemy) && roster.factor(member, enemy) !== (ownValue(against, name) ?? 1))
      against[name] = roster.factor(member, enemy);
  });
  return Object.freeze({ ...row, attack, against: Object.freeze(against) });
}

/** Calls a module, and holds it to its contract as far as one call shows. */
export function fightByModule(battle: Battle, roster: Roster): Fight {
  const { rules } = roster;
  const stats = roster.units.map((_, member) => statsOf(roster, member));
  const options: JsonObject = {};
  for (const key of Object.keys(rules.battle as object))
    if (key !== "type") options[key] = (rules.battle as JsonObject)[key];

  // These are of the battle under way.
  let lane: Lane;
  let dice: Rng | undefined;
  const fighters: Fighter[] = [];
  /** The type on each cell, for whoever has to say what a module hung on. */
  const work = new Int32Array(2 * SECOND);

  function next(): number {
    lane.isLucky = true;
    return dice ? dice.next() : 0.5;
  }
  const int = (n: number): number => Math.floor(next() * n);
  const context: BattleContext = Object.freeze({
    options: Object.freeze(options),
    rules,
    rng: Object.freeze({ next, int, pick: <T>(list: readonly T[]): T => list[int(list.length)] }),
    damage(attacker: Fighter, target: Fighter): number {
      const from = fighters.indexOf(attacker);
      const to = fighters.indexOf(target);
      if (from < 0 || to < 0 || from < SECOND === to < SECOND)
        throw new Error("damage() takes a unit of one side and a unit of the other, as fight() was given them");
      return lane.damage(from, to, dice) / 1000;
    },
  });

  function sideOf(side: Seat): Fighter[] {
    for (let i = side * SECOND; i < lane.ends[side]; i++) {
      const { name, type } = lane.unit(i);
      const cell = lane.cells[i];
      fighters[i] = { type: name, index: type - 1, cell, hp: lane.hp[i] / 1000, stats: stats[lane.members[i]] };
      work[side * SECOND + cell - 1] = type;
    }
    return fighters.slice(side * SECOND, lane.ends[side]);
  }

  function takeWounds(side: Seat): void {
    for (let i = side * SECOND; i < lane.ends[side]; i++) {
      const { hp, type } = fighters[i];
      if (typeof hp !== "number" || Number.isNaN(hp))
        throw new Error(`fight() left ${type} with ${quoted(hp)} as its hp`);
      lane.hp[i] = Math.min(Math.round(hp * 1000), lane.hp[i]);
    }
  }

  return (current, rng) => {
    lane = current;
    dice = rng;
    work.fill(0);
    const sides = [sideOf(0), sideOf(1)] as const;
    enterRuleModule(work);
    const winner: unknown = battle.fight(sides, context);
    if (winner !== 0 && winner !== 1 && winner !== null)
      throw new Error(`fight() returned ${quoted(winner)}, but must return 0, 1 or null`);
    takeWounds(0);
    takeWounds(1);
    leaveRuleModule();
    return winner;
  };
}
