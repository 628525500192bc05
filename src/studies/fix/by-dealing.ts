import type { Settings } from "../../config/settings.js";
import { InputError } from "../../contract/errors.js";
import type { Session } from "../../engine/session.js";
import { incomeOf } from "../../games/lanes/rules/income.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { plainNumber } from "../../output/numbers.js";
import { median } from "../../util/lists.js";
import { counted, listOf, someOf } from "../../util/text.js";
import { counterGuard, turnedDuels } from "../balance/counters.js";
import type { DealtVerdicts } from "../balance/dealt-verdicts.js";
import { leftOutDoubt } from "../balance/reservations.js";
import { Evaluator } from "../search/evaluator.js";
import { budgetOf } from "../search/options.js";
import { type Appraisal, appraise, usualBudget } from "../worth/appraise.js";
import { type DealtTable, dealtTableOf } from "../worth/table.js";
import { isExcused, isOff, type TypeVerdict } from "../worth/verdicts.js";
import { leversOf } from "./levers.js";
import type { CellEdit, FixMethod, FixOutcome, FixTask } from "./method.js";
import { Repricing, unfairnessOf } from "./repricing.js";

/** Of the budget: the first look, the steps and the check each get one part. */
const PARTS = 3;
/** The steps share theirs. More than the usual budget buys more steps, and then surer ones. */
const STEPS = { usual: 6, most: 16 };
const LEAST_BUDGET = 3000;

type Found = Pick<Repricing, "edits" | "promoted">;

const NO_CHANGE: Found = { edits: [], promoted: [] };

/** Only the counters that the factors make are kept: where types differ in price, the dearer one beats the other anyway. */
async function guardOf(task: FixTask): Promise<(edits: readonly CellEdit[]) => Promise<boolean>> {
  const { plan, variant, options } = task;
  const { rules } = variant.settings;
  const units = Object.entries((rules as LanesRules).units);
  const hasFactors = units.some(
    ([, unit]) => Object.keys({ ...unit.against, ...unit.deals, ...unit.takes }).length > 0,
  );
  if (options.freeCounters || !(hasFactors || rules.elements)) return () => Promise.resolve(false);
  const keys = new Set(units.flatMap(([, unit]) => Object.keys(unit)));
  const levelling = [...keys].flatMap((key) => {
    const column = units.map(([, unit]) => (unit as Record<string, unknown>)[key]);
    const numbers = column.filter((each) => typeof each === "number");
    const value = numbers.length > 0 ? median(numbers) : key === "attack" ? String(column[0]) : undefined;
    return value === undefined ? [] : units.map(([unit]) => ({ unit, stat: [key], old: value, value }));
  });
  const turns = counterGuard(plan.game, rules, (await task.settingsWith(levelling))?.rules ?? rules, "by factors");
  return async (edits) => turns((await task.settingsWith(edits))?.rules ?? rules);
}

/** The default income follows the prices. */
function incomeRemarks(before: Settings, after: Settings): string[] {
  const [old, now] = [before, after].map(({ rules }) => listOf((incomeOf(rules as LanesRules) ?? []).map(plainNumber)));
  return old === now
    ? []
    : [
        `The income that we assume follows the prices, so it moves from ${old} gold to ${now}. To keep yours, set "income" in the rules.`,
      ];
}

const judgedIn = ({ types }: Appraisal): TypeVerdict[] => types.filter((type) => type.isJudged && !isExcused(type));

function isFair(appraisal: Appraisal): boolean {
  const judged = judgedIn(appraisal);
  return judged.length > 0 && judged.every(({ verdict }) => verdict === "fair");
}

function outcomeOf(first: Appraisal, last: Appraisal, isChanged: boolean): FixOutcome {
  if (isFair(last)) return isChanged ? "fixed" : "already fair";
  const wasSurelyOff = first.types.some(({ measured: { least, most } }) => least !== "fair" && least === most);
  return isChanged && !last.doubt && wasSurelyOff && 4 * unfairnessOf(last) < unfairnessOf(first)
    ? "fairer"
    : "not fixed";
}

/** For a table whose types are dealt: their fair costs say what to change, and by how much. */
export async function byDealing(task: FixTask, table: DealtTable): Promise<FixMethod> {
  const { plan, variant, options } = task;
  const levers = leversOf(task, table);
  if (
    ![...levers.values()].some(({ isPriceFree, stats }) => (isPriceFree && table.kind === "priced") || stats.length > 0)
  )
    throw new InputError(
      "--fix has nothing to change in this table: it moves a type's cost, hp, attack or rate, where that is a plain cell and isn't locked",
    );
  const usual = usualBudget(plan.config.games, table);
  const budget = budgetOf(options, PARTS * usual, LEAST_BUDGET);
  const part = Math.floor(budget / PARTS);
  // Left unsaid where it is the usual one, so that the findings' commands stay short.
  const effort = { budget: part === usual ? undefined : part };
  const steps = Math.min(STEPS.most, Math.max(STEPS.usual, Math.round((STEPS.usual * part) / usual)));
  const turnsCounter = await guardOf(task);

  /** The fairest table that the steps reach. */
  async function search(
    session: Session,
    evaluator: Evaluator,
    first: DealtVerdicts,
    repricing: Repricing,
  ): Promise<Found> {
    let best = { ...NO_CHANGE, unfairness: Infinity };
    let { question, appraisal } = first;
    const end = session.played + part;
    const stepBudget = Math.floor(part / steps);
    while (!appraisal.doubt) {
      // A table that needs no further change beats one that only looked a little fairer.
      if (!(await repricing.step(question, appraisal)))
        return unfairnessOf(appraisal) <= best.unfairness + 1 ? repricing : best;
      if (session.played + stepBudget > end) break;
      const { edits, promoted } = repricing;
      const settings = await task.settingsWith(edits);
      const changed = settings && dealtTableOf(plan, settings);
      if (!changed) break;
      const firstPair = evaluator.fresh(stepBudget).from;
      question = { ...question, variant: { ...variant, settings }, table: changed, budget: stepBudget, firstPair };
      appraisal = await appraise(session, question);
      const unfairness = unfairnessOf(appraisal);
      if (unfairness <= best.unfairness) best = { edits, promoted, unfairness };
    }
    return best;
  }

  return {
    budget,
    async find(session) {
      const evaluator = new Evaluator(session, plan.config.seed);
      // With the usual budget, these are the very games and verdicts of `balance`.
      const before = await task.check(variant.settings, effort, session.out).answer(session);
      const [first] = before.dealt;
      const repricing = new Repricing(first.question, first.appraisal, levers, turnsCounter);
      session.expect(2 * part);
      const found = first.appraisal.types.some(isOff) ? await search(session, evaluator, first, repricing) : NO_CHANGE;
      const changed = (await task.settingsWith(found.edits)) as Settings;
      const check = task.check(changed, { ...effort, firstPair: evaluator.fresh(part).from }, session.out);
      const after = found.edits.length > 0 ? await check.answer(session) : before;
      const isNearer =
        isFair(after.dealt[0].appraisal) || unfairnessOf(after.dealt[0].appraisal) < unfairnessOf(first.appraisal);
      const { edits, promoted } = isNearer ? found : NO_CHANGE;
      const settings = isNearer ? changed : variant.settings;
      const conclusion = isNearer ? after : before;
      const [{ appraisal }] = conclusion.dealt;
      const judged = judgedIn(appraisal);
      const excused = appraisal.types.filter(isExcused).length;
      return {
        edits,
        settings,
        conclusion,
        outcome: outcomeOf(first.appraisal, appraisal, edits.length > 0),
        left: judged.length > 0 ? judged.filter(({ verdict }) => verdict !== "fair") : appraisal.types,
        sure: judged.every(({ measured }) => measured.least === measured.most),
        reservation: judged.some(({ isDoubted, hasAbility }) => isDoubted && !hasAbility)
          ? leftOutDoubt(plan, settings)
          : undefined,
        checked: `${counted(appraisal.games, edits.length > 0 ? "fresh game" : "game")} with dealt types`,
        turning: repricing.tried.turning / repricing.tried.all || 0,
        remarks: [
          ...(promoted.length > 0
            ? [
                `At the old price, ${someOf(promoted, 4)} won too often even when weakened, and so got the next price and stats to match.`,
              ]
            : []),
          ...(excused > 0 ? [`It leaves aside ${counted(excused, "type")} whose ability wasn't played.`] : []),
          ...incomeRemarks(variant.settings, settings),
        ],
        turned: options.freeCounters ? turnedDuels(plan.game, variant.settings.rules, settings.rules) : [],
      };
    },
  };
}
