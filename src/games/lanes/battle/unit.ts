import { thousandths } from "../rules/amounts.js";
import type { UnitType } from "../rules/unit-schema.js";
import { type Dice, parseDice } from "./dice.js";

/** What a stat is where a type doesn't have it. */
const DEFAULT_STATS = { defense: 0, speed: 0, range: 1, rate: 1, hit: 1, dodge: 0, crit: 0 };

/** Under a key that a user chose, which may be one that every object inherits. */
export function ownValue<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table && Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined;
}

/** A type as a battle needs it. All have one shape, which makes them quick to read. */
export class Unit {
  /** In thousandths. */
  readonly hp = thousandths(this.row.hp);
  readonly dice: Dice | undefined = typeof this.row.attack === "string" ? parseDice(this.row.attack) : undefined;
  /** The mean, where it has dice. */
  readonly attack = this.dice?.mean ?? Number(this.row.attack);
  readonly defense = this.stat("defense");
  readonly speed = this.stat("speed");
  readonly range = this.stat("range");
  readonly rate = this.stat("rate");
  readonly hit = this.stat("hit");
  readonly dodge = this.stat("dodge");
  readonly crit = this.stat("crit");
  readonly elements: readonly string[];

  constructor(
    readonly name: string,
    /** From 1. */
    readonly type: number,
    readonly row: UnitType,
  ) {
    this.elements = typeof row.element === "string" ? [row.element] : Array.isArray(row.element) ? row.element : [];
  }

  /** Any number of its row. */
  stat(key: string): number {
    const value = key === "attack" ? this.attack : ownValue(this.row as Record<string, unknown>, key);
    return typeof value === "number" ? value : (ownValue<number>(DEFAULT_STATS, key) ?? 0);
  }

  /** A rough measure of what it does in a battle: hit points × attack, by the blows that land. */
  get might(): number {
    return (this.hp / 1000) * this.attack * this.rate * this.hit;
  }
}
