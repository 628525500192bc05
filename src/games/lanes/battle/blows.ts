import type { Rng } from "../../../contract/rng.js";
import type { Formula } from "../../../util/formula.js";
import { memoised } from "../../../util/memo.js";
import { thousandths } from "../rules/amounts.js";
import { MAX_STAT } from "../rules/limits.js";
import type { LanesRules } from "../rules/schema.js";
import { type Blow, compileDamage } from "./damage.js";
import { ownValue, Unit } from "./unit.js";

export const USUAL_CRIT_FACTOR = 2;

type BlowRules = Pick<LanesRules, "units" | "elements" | "damage" | "critFactor">;

/** What one blow does, between any two types of a table. Damage is in thousandths. */
export class Blows {
  /** Type 1 is `units[0]`. */
  readonly units: readonly Unit[];
  /** Whether any blow depends on luck. */
  readonly isLucky: boolean;
  readonly meanMight: number;
  private readonly formula: Formula<Blow> | undefined;
  private readonly critFactor: number;

  constructor(private readonly rules: BlowRules) {
    this.units = Object.keys(rules.units).map((name, i) => new Unit(name, i + 1, rules.units[name]));
    this.isLucky = this.units.some((unit) => this.hasLuck(unit, unit));
    this.meanMight = this.units.reduce((sum, { might }) => sum + might, 0) / this.units.length;
    this.formula = rules.damage === undefined ? undefined : compileDamage(rules.damage);
    this.critFactor = rules.critFactor ?? USUAL_CRIT_FACTOR;
  }

  hasLuck(a: Unit, b: Unit): boolean {
    return a.dice !== undefined || a.hit < 1 || b.dodge > 0 || a.crit > 0;
  }

  /** The product over the target's elements, for the attacker's best one, times what the two rows say themselves. */
  factor(a: Unit, b: Unit): number {
    const onTarget = (factors?: Readonly<Record<string, number>>): number =>
      b.elements.reduce((product, element) => product * (ownValue(factors, element) ?? 1), 1);
    const ofElement = (element: string): number =>
      onTarget(ownValue(this.rules.elements, element)) * (ownValue(b.row.takes, element) ?? 1);
    const best = a.elements.length > 0 ? Math.max(...a.elements.map(ofElement)) : 1;
    return best * onTarget(a.row.deals) * (ownValue(a.row.against, b.name) ?? 1);
  }

  /** What the formula gives for a blow that lands, before it is held to any limit. */
  unbounded(blow: Blow): number {
    const { b, attack, factor } = blow;
    return this.formula ? thousandths(this.formula(blow)) : thousandths(attack * factor) - thousandths(b.defense);
  }

  /** Over all the ways that the blow can go. It is rounded up, so that three blows of a third make a whole. */
  mean(a: Unit, b: Unit, factor = this.factor(a, b)): number {
    if (!this.hasLuck(a, b)) return this.landed({ a, b, attack: a.attack, factor });
    let sum = 0;
    for (const [attack, chance] of a.dice?.odds ?? [[a.attack, 1]]) {
      const damage = this.landed({ a, b, attack, factor });
      sum += chance * ((1 - a.crit) * damage + a.crit * Math.round(damage * this.critFactor));
    }
    return Math.ceil(sum * a.hit * (1 - b.dodge) * (1 - 1e-12));
  }

  rolled(a: Unit, b: Unit, factor: number, rng: Rng): number {
    if (rng.next() >= a.hit * (1 - b.dodge)) return 0;
    const damage = this.landed({ a, b, attack: a.dice ? a.dice.roll(rng) : a.attack, factor });
    return rng.next() < a.crit ? Math.round(damage * this.critFactor) : damage;
  }

  /** 0 ÷ 0, as for no attack against no defence, does no damage. */
  private landed(blow: Blow): number {
    return Math.min(Math.max(0, this.unbounded(blow)), 1000 * MAX_STAT) || 0;
  }
}

export const blowsOf = memoised((rules: BlowRules) => new Blows(rules));

/** Ordered pairs of different types: all, or for a large table about 40,000 that are spread evenly. */
export function* pairsOf(units: readonly Unit[]): Generator<[Unit, Unit]> {
  const stride = Math.ceil(units.length ** 2 / 40_000);
  for (let i = 0; i < units.length; i++)
    for (let step = 1 + (i % stride); step < units.length; step += stride)
      yield [units[i], units[(i + step) % units.length]];
}
