import type { Seat } from "../../../contract/state.js";
import { memoised } from "../../../util/memo.js";
import { factorAgainst, damageOf } from "../rules/amounts.js";
import type { BATTLES, LanesRules, UnitType } from "../rules/schema.js";
import type { Battle, Fighter } from "./contract.js";

// They count blows rather than strike them one by one, and reckon in whole thousandths.

/** At 8 × the attacker's index + the target's. */
const tableOf = (rules: LanesRules, entry: (unit: UnitType, enemy: string) => number): Float64Array => {
  const table = new Float64Array(64);
  const names = Object.keys(rules.units);
  names.forEach((name, i) => names.forEach((enemy, j) => (table[8 * i + j] = entry(rules.units[name], enemy))));
  return table;
};

const factorsOf = memoised((rules: LanesRules) => tableOf(rules, factorAgainst));
const damagesOf = memoised((rules: LanesRules) => tableOf(rules, (unit, enemy) => damageOf(rules, unit, enemy)));

/** By a unit's index. The units' own objects differ in shape, which makes them slow to read. */
const skirmishersOf = memoised((rules: LanesRules) => ({
  damages: damagesOf(rules),
  ranges: Object.keys(rules.units).map((name) => rules.units[name].range ?? 1),
  speeds: Object.keys(rules.units).map((name) => rules.units[name].speed ?? 0),
}));

const healthOf = ({ hp }: Fighter): number => Math.round(hp * 1000);

const hurt = (fighter: Fighter, damage: number): boolean => (fighter.hp = (healthOf(fighter) - damage) / 1000) <= 0;

/** Given how many of each side are left. */
const winnerOf = (first: number, second: number): Seat | null => (first > 0 === second > 0 ? null : first > 0 ? 0 : 1);

/** The two foremost strike each other at the same moment, until one falls. */
const duel: Battle = {
  fight([first, second], { rules }) {
    const damages = damagesOf(rules);
    let [i, j] = [0, 0];
    while (i < first.length && j < second.length) {
      const a = first[i];
      const b = second[j];
      const dealt = damages[8 * a.index + b.index];
      const taken = damages[8 * b.index + a.index];
      const blows = Math.ceil(Math.min(healthOf(b) / dealt, healthOf(a) / taken));
      if (blows === Infinity) break;
      if (hurt(a, blows * taken)) i++;
      if (hurt(b, blows * dealt)) j++;
    }
    return winnerOf(first.length - i, second.length - j);
  },
};

/** Of the two foremost, the one with the higher factor on the other wins unharmed. */
const counter: Battle = {
  fight([first, second], { rules }) {
    const factors = factorsOf(rules);
    let [i, j] = [0, 0];
    while (i < first.length && j < second.length) {
      const edge = factors[8 * first[i].index + second[j].index] - factors[8 * second[j].index + first[i].index];
      if (edge <= 0) first[i++].hp = 0;
      if (edge >= 0) second[j++].hp = 0;
    }
    return winnerOf(first.length - i, second.length - j);
  },
};

/** What the units behind the one at `front` deal to a target in one exchange: those in range that are faster than `speed`. */
function support(
  side: readonly Fighter[],
  front: number,
  target: Fighter,
  { damages, ranges, speeds }: ReturnType<typeof skirmishersOf>,
  speed: number,
): number {
  let sum = 0;
  for (let i = front + 1; i < side.length; i++) {
    const { index } = side[i];
    if (i - front < ranges[index] && speeds[index] > speed) sum += damages[8 * index + target.index];
  }
  return sum;
}

/** Every unit in range strikes the enemy's foremost, the fastest first. */
const skirmish: Battle = {
  fight([first, second], { rules }) {
    const table = skirmishersOf(rules);
    const { damages, speeds } = table;
    let i = 0;
    let j = 0;
    while (i < first.length && j < second.length) {
      const a = first[i];
      const b = second[j];
      const blowOfA = damages[8 * a.index + b.index];
      const blowOfB = damages[8 * b.index + a.index];
      const behindA = support(first, i, b, table, -Infinity);
      const behindB = support(second, j, a, table, -Infinity);
      const calm = Math.ceil(Math.min(healthOf(b) / (blowOfA + behindA), healthOf(a) / (blowOfB + behindB))) - 1;
      if (calm === Infinity) break;

      // In the exchange after the calm ones, a foremost unit may fall before its own blow.
      const speedOfA = speeds[a.index];
      const speedOfB = speeds[b.index];
      const leftOfA = healthOf(a) - calm * (blowOfB + behindB) - (behindB && support(second, j, a, table, speedOfA));
      const leftOfB = healthOf(b) - calm * (blowOfA + behindA) - (behindA && support(first, i, b, table, speedOfB));
      const aStrikes = leftOfA > (speedOfB > speedOfA && leftOfB > 0 ? blowOfB : 0);
      const bStrikes = leftOfB > (speedOfA > speedOfB && leftOfA > 0 ? blowOfA : 0);
      if (hurt(a, (calm + 1) * behindB + (calm + Number(bStrikes)) * blowOfB)) i++;
      if (hurt(b, (calm + 1) * behindA + (calm + Number(aStrikes)) * blowOfA)) j++;
    }
    return winnerOf(first.length - i, second.length - j);
  },
};

export const BUILT_IN_BATTLES: Readonly<Record<(typeof BATTLES)[number], Battle>> = { duel, counter, skirmish };
