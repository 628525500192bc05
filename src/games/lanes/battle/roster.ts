import type { Rng } from "../../../contract/rng.js";
import type { Deck, Stock } from "../rules/deck.js";
import type { LanesRules } from "../rules/schema.js";
import { type Blows, blowsOf } from "./blows.js";
import type { Unit } from "./unit.js";

/** The types that can meet in one game, numbered through both decks, and what each does to each of the other deck. */
export class Roster {
  readonly rules: LanesRules;
  readonly decks: readonly [Deck, Deck];
  readonly units: readonly Unit[];
  /**
   * What a survivor at full health counts. Where units are bought or dealt, a rat mustn't count as much as a golem.
   * It never goes by cost, which is what a designer wants judged.
   */
  readonly weights: readonly number[];
  private readonly blows: Blows;
  private readonly factors: Float64Array;
  private readonly means: Float64Array;

  constructor({ rules, isPriced, dealt }: Stock, first: Deck, second: Deck) {
    const blows = blowsOf(rules);
    const units = [...first.typesIn(), ...second.typesIn()].map((type) => blows.units[type - 1]);
    const isWeighed = (isPriced || dealt > 0) && blows.meanMight > 0;
    this.rules = rules;
    this.decks = [first, second];
    this.blows = blows;
    this.units = units;
    this.weights = units.map(({ might }) => (isWeighed ? might / blows.meanMight : 1));
    this.factors = new Float64Array(units.length ** 2);
    this.means = new Float64Array(units.length ** 2);
    const meet = (a: number, b: number): void => {
      const factor = (this.factors[a * units.length + b] = blows.factor(units[a], units[b]));
      this.means[a * units.length + b] = blows.mean(units[a], units[b], factor);
    };
    for (let a = 0; a < first.size; a++) {
      for (let b = first.size; b < units.length; b++) {
        meet(a, b);
        meet(b, a);
      }
    }
  }

  areEnemies(a: number, b: number): boolean {
    return a < this.decks[0].size !== b < this.decks[0].size;
  }

  factor(a: number, b: number): number {
    return this.factors[a * this.units.length + b];
  }

  /** Of one blow, in thousandths. */
  mean(a: number, b: number): number {
    return this.means[a * this.units.length + b];
  }

  hasLuck(a: number, b: number): boolean {
    return this.blows.hasLuck(this.units[a], this.units[b]);
  }

  rolled(a: number, b: number, rng: Rng): number {
    return this.blows.rolled(this.units[a], this.units[b], this.factor(a, b), rng);
  }
}
