// The checks of the unit table that look at several types, or at other rules. They run although a part is wrong.
import type { z } from "zod";
import { typeNameTrouble } from "../../../contract/names.js";
import { FormulaError } from "../../../util/formula.js";
import { isObject, type JsonObject, member } from "../../../util/json.js";
import { grouped, quoted, suggestion } from "../../../util/text.js";
import { compileDamage, statsUsedBy } from "../battle/damage.js";
import { MAX_TYPES } from "./limits.js";
import { SKIRMISH_STATS, type UnitType } from "./unit-schema.js";

/** The rules that these checks look at. */
interface TableRules {
  readonly units: Readonly<Record<string, UnitType>>;
  readonly battle?: "duel" | "counter" | "skirmish" | { type: string };
  readonly elements?: JsonObject;
  readonly damage?: string;
  readonly income?: unknown;
  readonly deck?: number;
}

type Report = (path: string[], message: string) => void;
type Table = readonly (readonly [string, UnitType])[];

/** Those that a formula can use although no type has them. */
const WITH_DEFAULTS = ["hp", "attack", ...SKIRMISH_STATS];

const hasStats = (unit: UnitType): boolean => unit?.hp !== undefined || unit?.attack !== undefined;

/** The stat that makes a unit need a skirmish, if it has one. */
const skirmishStatOf = (unit: UnitType): string | undefined =>
  typeof unit?.attack === "string" ? "attack" : SKIRMISH_STATS.find((key) => member(unit, key) !== undefined);

export function battleFor({ battle, damage, units }: TableRules): NonNullable<TableRules["battle"]> {
  if (battle !== undefined) return battle;
  const all = Object.values(units);
  return !all.some(hasStats) ? "counter" : damage !== undefined || all.some(skirmishStatOf) ? "skirmish" : "duel";
}

/** The names of a chart's elements, whether they attack or defend. */
export const elementsIn = (chart: JsonObject): string[] => [
  ...new Set(Object.entries(chart).flatMap(([name, row]) => [name, ...Object.keys(isObject(row) ? row : {})])),
];

function checkNames({ units, elements }: TableRules, table: Table, report: Report): void {
  const names = Object.keys(units);
  if (names.length < 2 || names.length > MAX_TYPES)
    return report(["units"], `expected 2 to ${grouped(MAX_TYPES)} unit types, found ${grouped(names.length)}`);
  const charted = isObject(elements) ? elementsIn(elements) : undefined;
  for (const [name, { against, element = [] }] of table) {
    const trouble = typeNameTrouble(name);
    if (trouble) report(["units", name], trouble);
    for (const enemy of Object.keys(isObject(against) ? against : {}).filter((each) => !Object.hasOwn(units, each)))
      report(["units", name, "against", enemy], `unknown unit type ${quoted(enemy)}; ${suggestion(enemy, names)}`);
    for (const own of [element].flat().map(String))
      if (charted && !charted.includes(own))
        report(["units", name, "element"], `the chart has no element ${quoted(own)}; ${suggestion(own, charted)}`);
  }
}

/** Which stats a unit needs, and may have, depends on the battle. */
function checkStats(rules: TableRules, table: Table, known: readonly string[], report: Report): void {
  const battle = battleFor(rules);
  if (battle !== "counter" && table.length > 0 && !table.some(([, unit]) => hasStats(unit)))
    return report(["units"], 'no type has hp or attack; a chart of factors alone needs "battle": "counter"');
  const further = typeof rules.damage === "string" ? statsUsedBy(rules.damage) : [];
  for (const [name, unit] of table) {
    for (const key of battle === "counter" ? [] : (["hp", "attack"] as const))
      if (unit[key] === undefined) report(["units", name, key], "missing; expected a number");
    const unused = battle === "duel" || battle === "counter" ? skirmishStatOf(unit) : undefined;
    if (unused)
      report(
        ["units", name, unused],
        `a ${battle as string} has no use for ${unused === "attack" ? "dice" : unused}; set "battle" to "skirmish"`,
      );
    for (const [key, value] of Object.entries(unit).filter(([each]) => !known.includes(each))) {
      if (!further.includes(key)) report(["units", name, key], `unknown key ${quoted(key)}; ${suggestion(key, known)}`);
      else if (typeof value !== "number") report(["units", name, key], `expected a number, found ${quoted(value)}`);
    }
  }
}

function checkCosts({ income }: TableRules, table: Table, report: Report): void {
  const unpriced = table.filter(([, unit]) => unit.cost === undefined);
  if (income === "free" || unpriced.length === 0) return;
  if (unpriced.length < table.length)
    for (const [name] of unpriced)
      report(["units", name, "cost"], "missing; expected a number, as the other types have");
  else if (income !== undefined) report(["income"], "no type has a cost, so there is nothing to spend it on");
}

function checkDamage(rules: TableRules, table: Table, report: Report): void {
  const { damage, battle } = rules;
  if (typeof damage !== "string") return;
  if (battle === "duel" || battle === "counter")
    return report(["damage"], `a ${battle} has no use for a damage formula; set "battle" to "skirmish"`);
  try {
    compileDamage(damage);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    return report(["damage"], error.message);
  }
  const numbers = table.flatMap(([, unit]) => Object.keys(unit).filter((key) => typeof member(unit, key) === "number"));
  const known = [...new Set([...WITH_DEFAULTS, ...numbers])];
  for (const key of statsUsedBy(damage).filter((each) => !known.includes(each)))
    report(["damage"], `no type has a number ${quoted(key)}; ${suggestion(key, known)}`);
}

/** `stats` are the keys that a unit may have under this battle. */
export function checkTable(rules: TableRules, stats: readonly string[], context: z.RefinementCtx): void {
  if (!isObject(rules.units)) return;
  const report: Report = (path, message) => context.addIssue({ code: "custom", path, message });
  const table = Object.entries(rules.units).filter(([, unit]) => isObject(unit));
  checkNames(rules, table, report);
  checkStats(rules, table, stats, report);
  checkCosts(rules, table, report);
  checkDamage(rules, table, report);
  if (typeof rules.deck === "number" && rules.deck > table.length)
    report(["deck"], `expected at most the table's ${table.length} types, found ${rules.deck}`);
}
