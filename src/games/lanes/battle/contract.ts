import type { ZodType } from "zod";
import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import type { LanesRules } from "../rules/schema.js";

/** A unit in a battle. */
export interface Fighter<Stats = object> {
  /** As the rules name it. */
  readonly type: string;
  /** The place of its type in the table of units, from 0. */
  readonly index: number;
  /** From 1, nearest the enemy. */
  readonly cell: number;
  /** What it has left. Change it: at 0 or less the unit has fallen. */
  hp: number;
  /** Its type's whole row of the table. `attack` is the mean of any dice, and `against` includes the elements. */
  readonly stats: Readonly<LanesRules["units"][string] & { attack: number } & Stats>;
}

/** What a battle is given beside its units. */
export interface BattleContext<Options = unknown> {
  /** Those of the config's `battle`, with every default filled in. */
  readonly options: Options;
  /** The rules of the game. */
  readonly rules: LanesRules;
  /** The only luck that it may use. In the trial battles of agents it always gives its middle value. */
  readonly rng: Rng;
  /** Of one blow at an enemy, as a skirmish works it out: rolled in a real battle, and the mean in a trial. */
  damage(attacker: Fighter, target: Fighter): number;
}

/** How one lane of Lanes is fought. */
export interface Battle<Options = unknown, Stats = object> {
  /** The further keys that the config's `battle` may have. */
  readonly options?: ZodType<Options>;
  /** Further keys of a unit, and columns of its sheet. */
  readonly stats?: ZodType<Stats>;
  /**
   * Returns the side that breaks through, if any. Each side is listed foremost first, and one of them may be empty.
   * It must depend on its arguments alone and treat both sides alike, since its results are remembered.
   */
  fight(sides: readonly [Fighter<Stats>[], Fighter<Stats>[]], context: BattleContext<Options>): Seat | null;
}

/** For the default export of a battle's module. It only helps with types. */
export function defineBattle<Options, Stats extends object = object>(
  battle: Battle<Options, Stats>,
): Battle<Options, Stats> {
  return battle;
}
