import type { Settings } from "../../config/settings.js";
import { InputError } from "../../contract/errors.js";
import type { Session } from "../../engine/session.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { incomeChange, KEEP_INCOME } from "../../games/lanes/tools/table-remarks.js";
import { median } from "../../util/lists.js";
import { counted, someOf } from "../../util/text.js";
import type { BalanceConclusion } from "../balance/balance.js";
import { counterGuard, turnedDuels } from "../balance/counters.js";
import { leftOutDoubt } from "../balance/reservations.js";
import { Evaluator } from "../search/evaluator.js";
import { budgetOf } from "../search/options.js";
import { type Appraisal, appraise, type Question, usualBudget } from "../worth/appraise.js";
import { type DealtTable, dealtTableOf } from "../worth/table.js";
import { isExcused, isOff, type TypeVerdict } from "../worth/verdicts.js";
import { leversOf } from "./levers.js";
import type { CellEdit, FixMethod, FixOutcome, FixTask, Mender } from "./method.js";
import { Repricing, unfairnessOf } from "./repricing.js";
import { dialsOf, Stepping } from "./stepping.js";

/** Of the budget: the first look, the steps and the check each get one part. */
const PARTS = 3;
/** The steps share theirs. What a part leaves over goes to further steps and checks. */
const STEPS = 6;
/** Without fair costs to aim by, it takes more. */
const BLIND_STEPS = 10;
const LEAST_BUDGET = 3000;

/** A table, and what `balance` says of it. */
interface Checked extends Pick<Mender, "edits" | "promoted"> {
  /** The types that `balance` didn't call off, and that were changed all the same. */
  readonly bystanders: readonly string[];
  readonly settings: Settings;
  readonly conclusion: BalanceConclusion;
  readonly appraisal: Appraisal;
}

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

function incomeRemarks(before: Settings, after: Settings): string[] {
  const change = incomeChange(before.rules as LanesRules, after.rules as LanesRules);
  return change ? [`The income that we assume follows the prices, so it moves ${change}. ${KEEP_INCOME}`] : [];
}

/** Why it changed types that weren't off, and which it couldn't judge. */
function remarksOn({ promoted, bystanders, appraisal }: Checked): string[] {
  const pushed = bystanders.filter((name) => !promoted.includes(name));
  const excused = appraisal.types.filter(isExcused).length;
  return [
    promoted.length > 0 &&
      `${someOf(promoted, 4)} won too often by the low price alone, and so got the next price and stats to match.`,
    pushed.length > 0 && `${someOf(pushed, 4)} lay near a limit, or went over one with the other changes.`,
    excused > 0 && `It leaves aside ${counted(excused, "type")} whose ability wasn't played.`,
  ].filter((remark) => remark !== false);
}

const judgedIn = ({ types }: Appraisal): TypeVerdict[] => types.filter((type) => type.isJudged && !isExcused(type));

function isFair(appraisal: Appraisal): boolean {
  const judged = judgedIn(appraisal);
  return judged.length > 0 && judged.every(({ verdict }) => verdict === "fair");
}

function outcomeOf(first: Appraisal, { appraisal: last, edits, bystanders }: Checked): FixOutcome {
  if (isFair(last)) return edits.length > 0 ? "fixed" : "already fair";
  const wasSurelyOff = first.types.some(({ measured: { least, most } }) => least !== "fair" && least === most);
  const doesHarm = last.types.some(
    ({ name, verdict }) => ["dominant", "useless"].includes(verdict) && bystanders.includes(name),
  );
  const isFairer = wasSurelyOff && !doesHarm && !last.doubt && 4 * unfairnessOf(last) < unfairnessOf(first);
  return isFairer ? "fairer" : "not fixed";
}

type MenderMaker = (question: Question, first: Appraisal) => Mender;

/** The fair costs say what to change, and by how much. */
async function repricingOf(task: FixTask, table: DealtTable): Promise<MenderMaker> {
  const levers = leversOf(task, table);
  if (
    ![...levers.values()].some(({ isPriceFree, stats }) => (isPriceFree && table.kind === "priced") || stats.length > 0)
  )
    throw new InputError(
      "--fix has nothing to change in this table: it moves a type's cost, hp, attack or rate, where that is a plain cell and isn't locked",
    );
  const turnsCounter = await guardOf(task);
  return (question, first) => new Repricing(question, first, levers, turnsCounter);
}

function steppingOf(task: FixTask, table: DealtTable): MenderMaker {
  const dials = dialsOf(task, table);
  if ([...dials.values()].every(({ length }) => length === 0))
    throw new InputError(
      "--fix has nothing to change in this table: it moves a type's numbers, where they are plain cells and aren't locked",
    );
  return () => new Stepping(task, dials);
}

/** For a table whose types are dealt. */
export async function byDealing(task: FixTask, table: DealtTable): Promise<FixMethod> {
  const { plan, variant, options } = task;
  const menderOf = table.hasArmies ? await repricingOf(task, table) : steppingOf(task, table);
  const usual = usualBudget(plan.config.games, table);
  const budget = budgetOf(options, PARTS * usual, LEAST_BUDGET);
  const part = Math.floor(budget / PARTS);
  // Left unsaid where it is the usual one, so that the findings' commands stay short.
  const effort = { budget: part === usual ? undefined : part };
  const stepBudget = Math.floor(part / (table.hasArmies ? STEPS : BLIND_STEPS));

  /** The table as it is, and the fairest that was checked. */
  async function search(session: Session): Promise<{ first: Checked; best: Checked; mender: Mender }> {
    const evaluator = new Evaluator(session, plan.config.seed);
    // With the usual budget, these are the very games and verdicts of `balance`.
    const before = await task.check(variant.settings, effort, session.out).answer(session);
    let [{ question, appraisal }] = before.dealt;
    const first = {
      edits: [],
      promoted: [],
      bystanders: [],
      settings: variant.settings,
      conclusion: before,
      appraisal,
    };
    const mender = menderOf(question, appraisal);
    const bystandersOf = ({ edits }: Mender): string[] => {
      const changed = new Set(edits.map(({ unit }) => unit));
      return first.appraisal.types.filter((type) => !isOff(type) && changed.has(type.name)).map(({ name }) => name);
    };
    let best: Checked = first;
    let isChecked = true;
    let left = budget - appraisal.games;
    for (;;) {
      // A step's few games may fail to show that decks count. The check has the last word on that.
      const isBlindStep: boolean = !isChecked && !table.hasArmies;
      const isBarred: boolean = appraisal.doubt !== undefined && (!isBlindStep || Boolean(appraisal.doubt.final));
      const isWanted: boolean = !isBarred && (!isChecked || appraisal.types.some(isOff));
      // No change goes to the check before a step has tried it.
      const canPay = left >= stepBudget + part;
      const hasChanged: boolean = isWanted && canPay && (await mender.step(question, appraisal));
      if (isWanted && !canPay) mender.settle?.(appraisal);
      if (!hasChanged && isChecked) break;
      // Where it can go no further, a bystander that is off gets its own values back.
      if (!hasChanged) {
        const spoilt = new Set(appraisal.types.filter(isOff).map(({ name }) => name));
        for (const name of bystandersOf(mender)) if (spoilt.has(name)) mender.restore(name);
      }
      const { edits, promoted } = mender;
      const bystanders = bystandersOf(mender);
      const settings = await task.settingsWith(edits);
      const changed = settings && dealtTableOf(plan, settings);
      if (!changed) break;
      const firstPair = evaluator.fresh(part).from;
      isChecked = !hasChanged;
      if (!isChecked) {
        session.expect(stepBudget + part);
        question = { ...question, variant: { ...variant, settings }, table: changed, budget: stepBudget, firstPair };
        appraisal = await appraise(session, question);
        left -= appraisal.games;
        continue;
      }
      const conclusion = await task.check(settings, { ...effort, firstPair }, session.out).answer(session);
      [{ question, appraisal }] = conclusion.dealt;
      left -= appraisal.games;
      if (isFair(appraisal) || unfairnessOf(appraisal) < unfairnessOf(best.appraisal))
        best = { edits, promoted, bystanders, settings, conclusion, appraisal };
    }
    return { first, best, mender };
  }

  return {
    budget,
    async find(session) {
      const { first, best, mender } = await search(session);
      const { edits, settings, conclusion, appraisal } = best;
      const judged = judgedIn(appraisal);
      return {
        edits,
        settings,
        conclusion,
        outcome: outcomeOf(first.appraisal, best),
        left: judged.length > 0 ? judged.filter(({ verdict }) => verdict !== "fair") : appraisal.types,
        sure: judged.every(({ measured }) => measured.least === measured.most),
        reservation: judged.some(({ isDoubted, hasAbility }) => isDoubted && !hasAbility)
          ? leftOutDoubt(plan, settings)
          : undefined,
        checked: `${counted(appraisal.games, edits.length > 0 ? "fresh game" : "game")} with dealt types`,
        turning: mender.tried.turning / mender.tried.all || 0,
        isStuck: judged.some((type) => isOff(type) && type.sure && mender.hasTriedAll?.(type.name)),
        remarks: [...remarksOn(best), ...(table.hasArmies ? incomeRemarks(variant.settings, settings) : [])],
        turned: options.freeCounters ? turnedDuels(plan.game, variant.settings.rules, settings.rules) : [],
      };
    },
  };
}
