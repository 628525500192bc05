// What a unit table shows without a game being played.
import type { Problem } from "../../../contract/game.js";
import { type JsonObject, mapValues } from "../../../util/json.js";
import { listOf, someOf } from "../../../util/text.js";
import { blowsOf, pairsOf } from "../battle/blows.js";
import { statsUsedBy } from "../battle/damage.js";
import { incomeOf } from "../rules/income.js";
import type { LanesRules } from "../rules/schema.js";

/** A formula that divides by 0 would let a type kill all with one blow. */
export function reviewDamage(rules: LanesRules): Problem[] {
  if (rules.damage === undefined) return [];
  const blows = blowsOf(rules);
  for (const [a, b] of pairsOf(blows.units)) {
    if (Math.abs(blows.unbounded({ a, b, attack: a.attack, factor: blows.factor(a, b) })) === Infinity)
      return [
        { path: ["damage"], message: `it gives no number when ${a.name} strikes ${b.name}; it may divide by 0 there` },
      ];
  }
  return [];
}

/** The types that the income never pays for. */
export function remarks(rules: LanesRules): Record<"headline" | "advice" | "evidence", string>[] {
  const income = incomeOf(rules);
  if (!income) return [];
  const most = Number((rules.savings ? income.reduce((a, b) => a + b) : Math.max(...income)).toPrecision(12));
  const names = Object.keys(rules.units).filter((name) => Number(rules.units[name].cost) > most);
  if (names.length === 0) return [];
  return [
    {
      headline: `${someOf(names, 5)} can never be bought: no turn has the gold.`,
      advice: `Lower ${names.length > 1 ? "their costs" : "its cost"}, or raise "income" in the rules.`,
      evidence: `A side has at most ${most} gold, and ${names[0]} costs ${rules.units[names[0]].cost}. At best a cheaper unit can convert to it.`,
    },
  ];
}

export const KEEP_INCOME = 'To keep it as it was, set "income" in the rules.';

/** "from 2 and 3 gold to 3 and 3", where neither rules give an income, and the prices have moved the one that is assumed. */
export function incomeChange(before: LanesRules, after: LanesRules): string | undefined {
  const [old, now] = [before, after].map((rules) => (rules.income === undefined ? incomeOf(rules) : undefined));
  if (!old || old.length !== now?.length || old.join() === now.join()) return undefined;
  return `from ${listOf(old.map(String))} gold to ${listOf(now.map(String))}`;
}

/** Rules without what plays no part, so that two which play the same games are equal. */
export function essence(rules: LanesRules): JsonObject {
  const isFree = rules.income === "free";
  const used = typeof rules.battle === "object" ? ["tier", "cost"] : statsUsedBy(rules.damage ?? "");
  const idle = ["tier", ...(isFree ? ["cost"] : [])].filter((key) => !used.includes(key));
  return {
    ...rules,
    battle: rules.battle === "duel" ? undefined : rules.battle,
    income: isFree ? undefined : rules.income,
    units: mapValues(rules.units, (unit) =>
      Object.fromEntries(Object.entries(unit).filter(([key]) => !idle.includes(key))),
    ),
  };
}
