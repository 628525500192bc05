// What a unit table shows without a game being played.
import type { Problem } from "../../../contract/game.js";
import { type JsonObject, mapValues } from "../../../util/json.js";
import { groupsOf } from "../../../util/lists.js";
import { grouped, someOf } from "../../../util/text.js";
import { blowsOf, pairsOf } from "../battle/blows.js";
import { statsUsedBy } from "../battle/damage.js";
import type { Unit } from "../battle/unit.js";
import { compile } from "../rules/compiled.js";
import { incomeOf } from "../rules/income.js";
import { MAX_DECK } from "../rules/limits.js";
import type { LanesLoadout } from "../rules/loadout.js";
import type { LanesRules } from "../rules/schema.js";

/** Why the unit types of a table can't be judged as equals, by taking each away in turn. */
export interface Inequality {
  readonly kind: "dealt" | "priced" | "tiered";
  /** For the middle of a sentence. */
  readonly reason: string;
  readonly evidence: string;
  /** The advice, which the command with these further `words` follows. */
  readonly cure: string;
  readonly words: readonly string[];
  /** Where the types have prices: whether this one is as mighty as a far dearer one. */
  readonly isBargain?: (name: string) => boolean;
}

/** A type that costs this many times as much as another is far dearer. */
const FAR_DEARER = 1.5;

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

/** Without quotes where it can be, since Windows' shells take them out. */
function loadoutWords(agent: string, names: readonly string[]): string[] {
  const list = names.some((name) => /[,[\]{}"]|^[-+\d.]+$/.test(name)) ? JSON.stringify(names) : `[${names.join()}]`;
  return ["--set", `agents.${agent}.loadout.units=${list}`];
}

export function inequality(rules: LanesRules, agent: string, loadout?: LanesLoadout): Inequality | undefined {
  const { dealt, typeNames, isPriced } = compile(rules);
  const { units } = blowsOf(rules);
  const own = units.filter(({ name }) => loadout?.units?.includes(name) ?? true);
  const differ = (key: string): boolean => new Set(own.map((unit) => unit.stat(key))).size > 1;
  if (dealt > 0 && dealt < typeNames.length && !loadout?.units) {
    const worthOf = (unit: Unit): number => unit.might / (isPriced ? Math.max(unit.stat("cost"), 0.001) : 1);
    const suspects = units.toSorted((a, b) => worthOf(b) - worthOf(a)).map(({ name }) => name);
    return {
      kind: "dealt",
      reason: "a side is dealt only a few of the types, so one that is taken away is hardly missed",
      evidence: `A deck has ${dealt} of ${grouped(typeNames.length)} types.`,
      cure: `Judge one deck at a time, such as the types that are ${isPriced ? "mightiest for their cost" : "mightiest"}.`,
      words: loadoutWords(agent, suspects.slice(0, dealt)),
    };
  }
  if (isPriced && differ("cost"))
    return {
      kind: "priced",
      reason: "the types differ in cost, and one that is too dear is missed no less than a fair one",
      evidence: "Taking a type away can show only that it is too cheap.",
      cure: "Judge them as if they were free.",
      words: ["--set", "rules.income=free"],
      isBargain(name) {
        const [unit] = units.filter((each) => each.name === name);
        return units.some(
          (other) =>
            other.might <= unit.might && other.stat("cost") >= FAR_DEARER * unit.stat("cost") && other.stat("cost") > 0,
        );
      },
    };
  if (!differ("tier")) return undefined;
  return {
    kind: "tiered",
    reason: "the types are of different tiers, and so not meant to be equal",
    evidence: "Taking a type away compares it with all others.",
    cure: "Judge the types of one tier at a time.",
    words: loadoutWords(agent, commonestTier(rules)),
  };
}

function commonestTier({ units }: LanesRules): string[] {
  const tiers = groupsOf(Object.keys(units), (name) => units[name].tier).map(([, names]) => names);
  return tiers.reduce((a, b) => (b.length > a.length ? b : a)).slice(0, MAX_DECK);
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
