import { cellName } from "../../config/read/grid.js";
import { finding, sentences } from "../../engine/answers.js";
import { statsUsedBy } from "../../games/lanes/battle/damage.js";
import { Unit } from "../../games/lanes/battle/unit.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { SKIRMISH_STATS } from "../../games/lanes/rules/unit-schema.js";
import { tableOf } from "../../games/lanes/sheet/completion.js";
import type { UnitTable } from "../../games/lanes/sheet/table.js";
import type { Answer } from "../../output/answer.js";
import { under } from "../../output/words.js";
import { isObject, member } from "../../util/json.js";
import { counted, listOf } from "../../util/text.js";
import { about } from "./answers.js";
import type { Appraisal, Question } from "./appraise.js";
import { priceBy, type PricedType, priceFormulaOf, statsIn } from "./formula.js";
import { formulaInWords, formulaToPaste } from "./formula-text.js";

const MOST_WORDS = 25;

/** What a stat is, for where a sheet may hold it in another form. */
const MEANINGS: Readonly<Record<string, string>> = {
  range: "in places of a lane",
  rate: "in blows for each unit of time",
  hit: "as a chance from 0 to 1",
  dodge: "as a chance from 0 to 1",
  crit: "as a chance from 0 to 1",
};

/** The numbers of a type that the battle reads. A module may read any. */
function statsUsed({ battle = "duel", damage = "", units }: LanesRules): string[] {
  if (battle === "counter") return [];
  const further = isObject(battle)
    ? Object.values(units).flatMap((unit) => Object.keys(unit).filter((key) => typeof member(unit, key) === "number"))
    : battle === "skirmish"
      ? [...SKIRMISH_STATS, ...(damage ? statsUsedBy(damage) : [])]
      : [];
  return [...new Set(["hp", "attack", ...further])].filter((stat) => stat !== "cost" && stat !== "tier");
}

/** The column that has a stat as a plain number for all types. An empty cell counts as 0 in a formula too. */
function columnOf(stat: string, types: readonly PricedType[], sheet?: UnitTable): number | undefined {
  const columns = types.map(({ name }) => sheet?.sources.get(`${name}\n${stat}`)?.[1]);
  const isPlain = types.every(({ stats }, i) => columns[i] !== undefined || stats[stat] === 0);
  return isPlain ? columns.find((column) => column !== undefined) : undefined;
}

/** The fair costs as a formula to price the next unit by, where a simple one gives them. */
export function formulaAnswers({ plan, variant, table }: Question, appraisal: Appraisal): Answer[] {
  const rules = variant.settings.rules as LanesRules;
  const used = statsUsed(rules);
  const types = appraisal.types.flatMap(({ name, fairCost }, i): PricedType[] => {
    const unit = new Unit(name, i + 1, rules.units[name]);
    return fairCost ? [{ name, fairCost, stats: Object.fromEntries(used.map((stat) => [stat, unit.stat(stat)])) }] : [];
  });
  const isPriceable = table.kind !== "tiered" && !appraisal.doubt && types.length === appraisal.types.length;
  const formula = isPriceable ? priceFormulaOf(types) : undefined;
  if (!formula) return [];

  // The sheet as it was read for these games: its file may have changed since.
  const sheet = tableOf(plan.resolver.rules.asWritten(variant.settings.rules).units);
  const stats = statsIn(formula.terms);
  const hasDice = (stat: string): boolean =>
    Object.values(rules.units).some((unit) => typeof member(unit, stat) === "string");
  const columns = new Map(stats.map((stat) => [stat, hasDice(stat) ? undefined : columnOf(stat, types, sheet)]));
  const isPlain = (stat: string): boolean => columns.get(stat) !== undefined;
  const headerOf = (stat: string): string => sheet?.grid.titles[columns.get(stat) ?? -1] ?? stat;
  const [first] = types;
  const row = sheet?.rows.get(first.name);
  const hasCells = sheet && row !== undefined && stats.every(isPlain) && !/\.json$/i.test(sheet.grid.sheet.file);
  const pasting = hasCells
    ? `paste this into a free cell in the row of ${first.name}, and fill it down: ${formulaToPaste(formula, (stat) => cellName(row, columns.get(stat) ?? 0))}`
    : `put its numbers in place of the names: ${formulaToPaste(formula, (stat) => stat)}`;
  const meanings = stats.flatMap((stat) => {
    if (isPlain(stat)) return [];
    const source = (sheet?.read.get(stat) ?? sheet?.further.get(stat))?.title;
    const meaning = hasDice(stat) ? "by its average" : member(MEANINGS, stat);
    const parts = [source !== undefined && source !== stat && `from ${source}`, meaning].filter(Boolean);
    return parts.length > 0 ? `Take ${stat} ${parts.join(", ")}.` : [];
  });

  const inWords = `A fair cost is about ${formulaInWords(formula, headerOf)}.`;
  const fits = under(variant.name, inWords).split(/\s+/).length <= MOST_WORDS && !/[([]/.test(inWords);
  const headline = fits ? inWords : `A simple formula of ${counted(stats.length, "stat")} gives the fair costs.`;
  const missOf = ({ stats: own, fairCost }: PricedType): number => {
    const price = priceBy(formula, own);
    return Math.abs(price - fairCost.value) / Math.max(price, fairCost.value);
  };
  const worst = types.reduce((a, b) => (missOf(b) > missOf(a) ? b : a));
  const evidence = `It gives the fair costs of your ${counted(types.length, "type")} to within about a tenth. It is furthest off for ${worst.name}: ${about(priceBy(formula, worst.stats))} in place of ${about(worst.fairCost.value)}. It knows only ${listOf(stats.map(headerOf))}, and holds only for units that are otherwise like yours.`;
  return [
    finding("price-formula", under(variant.name, headline), evidence, {
      advice: sentences(!fits && inWords, ...meanings, `To price a new unit, ${pasting}`),
      sure: !appraisal.types.some(({ isDoubted }) => isDoubted),
    }),
  ];
}
